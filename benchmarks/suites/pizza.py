"""Pizza counts against the usual table, then the jobs that the table cannot do."""

from harness import GRIDCOUNT, agree, baseline, generated, heading, measure, row

MODULUS = 10**9 + 7


def main() -> None:
    heading("pizza", "k", "baseline", "modulo 1e9+7", "times faster", "exact")
    for side, pieces in [(50, 10), (400, 40)]:
        pizza = generated("pizza", side)
        command = [GRIDCOUNT, "pizza", str(pizza), "-k", str(pieces)]
        table = measure([baseline("pizza"), str(pieces)], stdin=pizza, repeats=2)
        modular = measure([*command, "--mod", str(MODULUS)], repeats=10)
        exact = measure(command, repeats=10)
        agree(pizza.name, int(table.output), int(modular.output), int(exact.output) % MODULUS)
        row(f"{side}²", pieces, table, modular, f"{table.seconds / modular.seconds:.3g}", exact)

    heading("pizza", "options", "one thread", "all cores")
    for side, options in [
        (2000, "-k 100 --mod 1e9+7"),
        (2000, "-k 100 --mod 2^64-1"),
        (2000, "-k 100"),
        (8000, "-k 10 --mod 1e9+7"),
        (400, "--all"),
        (400, "-k 40 --sample 1000 --seed 1"),
    ]:
        command = [GRIDCOUNT, "pizza", str(generated("pizza", side)), *options.split()]
        alone, together = measure([*command, "--threads", "1"]), measure(command)
        agree(options, alone.output, together.output)
        row(f"{side}²", f"`{options}`", alone, together)
