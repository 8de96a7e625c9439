import type { Editing } from "../controls/editing";
import * as jobs from "../engine/jobs";
import { useAnswer } from "../engine/useAnswer";
import { commandFor } from "../problem/code";
import type { Problem } from "../problem/problem";
import { familyOf, statementOf } from "../problem/statement";
import { CopyButton } from "./Code";
import { Digits } from "./numbers";
import { Status } from "./Status";

const TERMS = 12;

/** The counts on all rectangles of this width. They can take far longer than one, so they wait to be asked for. */
export function Sequence({ problem, look }: Editing) {
  const family = familyOf(problem);
  if (!family) return null;
  return (
    <section class="card group sequence">
      <h2>As the board grows</h2>
      <button
        aria-expanded={problem.sequence}
        onClick={() => look({ sequence: !problem.sequence })}
      >
        {problem.sequence ? "Hide" : "Show"} the sequence
      </button>
      <p class="hint">
        The counts a(n) on every {family.replace("x", "×")} board, and the recurrence that they
        obey.
      </p>
      {problem.sequence && <Found problem={problem} family={family} />}
    </section>
  );
}

function Found({ problem, family }: { problem: Problem; family: string }) {
  const terms = useAnswer(jobs.terms(problem, family, TERMS));
  const proof = useAnswer(terms.state === "done" ? jobs.recurrence(problem, family) : undefined);
  const command = (question: string) =>
    commandFor({ ...statementOf(problem), board: family }, question);
  const [recurrence] = proof.values;
  return (
    <>
      <ol class="terms" aria-label="Terms">
        {terms.values.map((term, index) => (
          <li key={index} data-n={index + 1}>
            <Digits of={term} />
          </li>
        ))}
      </ol>
      <Status answer={terms} doing="Counting the terms" command={command(`--for n=1..${TERMS}`)} />
      {terms.state === "done" && (
        <Status answer={proof} doing="Proving the recurrence" command={command("--recurrence")} />
      )}
      {recurrence && <Proved {...recurrence} />}
    </>
  );
}

function Proved({ rule, order, holdsFrom, initial, offset }: jobs.Recurrence) {
  const start = initial.map((term, index) => `a(${offset + index}) = ${term}`).join(", ");
  return (
    <figure class="code recurrence">
      <figcaption>
        <strong>Proved</strong> for every n ≥ {holdsFrom}, and of order {order}, the least possible
      </figcaption>
      <CopyButton text={`${rule}\n${start}\n`} label="Copy the recurrence" />
      <p tabindex={0}>
        {rule.replaceAll("*", "").replaceAll("-", "−")}
        <small>{start}</small>
      </p>
    </figure>
  );
}
