"""Far terms and shortest recurrences, beside PARI/GP."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

from harness import GRIDCOUNT, SCRATCH, Run, agree, heading, measure, row

FAR = 10**18

# Bostan-Mori on half-length products, which in GP beats a power of Mod(x, Q).
GP_FAR_TERM = """
halves(f) = my(v = Vecrev(f, 2 * (d \\ 2 + 1))); \
  vector(2, k, Polrev(vector(#v / 2, i, v[2 * i - 2 + k])));
Q = Polrev(concat(1, -c)) * Mod(1, p); P = (Polrev(a) * Q) % x^d;
while(n, [e, o] = halves(Q); [u, v] = halves(P); \
  P = if(n % 2, v * e - u * o, u * e - x * (v * o)); Q = e^2 - x * o^2; n \\= 2);
print(lift(polcoef(P, 0)));
"""

GP_POWER = """
r = lift(Mod(x * Mod(1, p), Pol(concat(1, -c)) * Mod(1, p))^n);
print(lift(Vecrev(r, d) * a~));
"""

GP_SHORTEST = """
Q = halfgcd(x^#a * Mod(1, p), Pol(a) * Mod(1, p))[1][2, 2];
print(lift(-Vec(Q / pollead(Q))[^1]));
"""

GP_EXACT = """
r = lift(Mod(x, x^3 - 2 * x^2 - 1)^(n / 2));
v = Vecrev(r, 3); s = [1, 1, 2, 5, 11];
print(v * (matrix(3, 3, i, j, s[i + j - 1]) * v~));
"""


def written(name: str, text: str) -> Path:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    path = SCRATCH / name
    path.write_text(text)
    return path


def gp(program: str, repeats: int, **values: object) -> Run:
    settings = "".join(f"{name} = {value};\n" for name, value in values.items())
    script = written("recurrence.gp", settings + program)
    return measure(["gp", "-q", "-f", "-s", "1G"], stdin=script, repeats=repeats)


def compare(work: str, arguments: Sequence[str | Path], peer: Run, field: str = "") -> None:
    runs = [measure([GRIDCOUNT, "recurrence", *arguments, "--threads", n]) for n in ("1", "2")]
    answers = [run.output for run in runs]
    if field:
        answers = [f"[{', '.join(json.loads(answer)[field])}]" for answer in answers]
    agree(work, peer.output, *answers)
    row(work, *runs, peer, f"{peer.seconds / runs[0].seconds:.1f}×")


def far_term(order: int, prime: int) -> None:
    source = random.Random(order)
    signature, initial = ([source.randrange(1, prime) for _ in range(order)] for _ in range(2))
    stored = written("recurrence.json", json.dumps({"signature": signature, "initial": initial}))
    peers = [
        gp(program, 1, c=signature, a=initial, d=order, p=prime, n=FAR)
        for program in (GP_FAR_TERM, GP_POWER)
    ]
    compare(
        f"term 10^18, order {order:,}, mod {prime}",
        ["term", str(FAR), "--from", stored, "--mod", str(prime)],
        min(peers, key=lambda run: run.seconds),
    )


def shortest(count: int, prime: int) -> None:
    series = (
        "setrand(1); f(k) = random(Mod(1, p) * x^k);\nprint(lift(Vec(f(d - 1) / f(d) + O(x^n))));"
    )
    terms = gp(series + "\n", 1, p=prime, d=count // 2 - 10, n=count).output
    compare(
        f"shortest recurrence of {count:,} terms, mod {prime}",
        ["find", written("terms.txt", terms), "--mod", str(prime), "--json"],
        gp(GP_SHORTEST, 3, a=terms, p=prime),
        field="signature",
    )


def exact_term(index: int) -> None:
    compare(
        f"exact term {index:,} of the 2×n sequence, printed",
        ["term", str(index), "--signature", "2,0,1", "--initial", "1,1,2"],
        gp(GP_EXACT, 3, n=index),
    )


def main() -> None:
    heading("work", "one thread", "two threads", "PARI/GP", "GP / one thread")
    for prime in (998_244_353, 10**9 + 7):
        far_term(100_000, prime)
    for prime in (998_244_353, 10**9 + 7, 2**61 - 1):
        shortest(20_000, prime)
    exact_term(10**7)
