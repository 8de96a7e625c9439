import { commandFor, pythonFor } from "../problem/code";
import type { Problem } from "../problem/problem";
import { statementOf } from "../problem/statement";
import { Code } from "./Code";

export function TakeAway({ problem }: { problem: Problem }) {
  const statement = statementOf(problem);
  return (
    <section class="card group">
      <h2>Take it with you</h2>
      <p class="hint">
        The address of this page holds the whole problem. These two count the same on your own
        machine.
      </p>
      <div class="pair">
        <Code name="The command" text={commandFor(statement)} />
        <Code name="Python" text={pythonFor(statement)} />
      </div>
    </section>
  );
}
