import * as jobs from "../engine/jobs";
import { useAnswer } from "../engine/useAnswer";
import { commandFor } from "../problem/code";
import type { Problem } from "../problem/problem";
import { statementOf } from "../problem/statement";
import { counted, Short } from "./numbers";
import { sentence, Status } from "./Status";

const STEPS: Partial<Record<Problem["kind"], string>> = {
  maze: "one move of the walker",
  pizza: "one cut tried or one cell looked at",
  strip: "one call",
};

/** The work of an exercise's naive method, beside that of the memoised one. */
export function WorkCompared({ problem }: { problem: Problem }) {
  const answer = useAnswer(jobs.work(problem));
  const [both] = answer.values;
  return (
    <section class="card group work">
      <h2>Never solve the same state twice</h2>
      <Status
        answer={answer}
        doing="Counting the steps"
        command={commandFor(statementOf(problem))}
      />
      {both && (
        <>
          <div class="pair">
            <Method title="Naive" work={both[0]} other={both[1]} />
            <Method title="Memoised" work={both[1]} other={both[0]} />
          </div>
          <p class="hint">
            A step is {STEPS[problem.kind]}. The memoised method keeps{" "}
            {counted(both[1].states, "state")}, and finds the answer there{" "}
            {counted(both[1].hits, "time")}.
          </p>
        </>
      )}
    </section>
  );
}

function Method({ title, work, other }: { title: string; work: jobs.Work; other: jobs.Work }) {
  const most = Math.max(Number(work.steps), Number(other.steps), 1);
  return (
    <section class="method" aria-label={title}>
      <h3>
        {title} <small>{work.growth}</small>
      </h3>
      <p class="steps">
        <Short of={work.steps} /> <small>{work.steps === "1" ? "step" : "steps"}</small>
      </p>
      <span class="bar" style={{ "--share": Number(work.steps) / most }} />
      <p>{sentence(work.idea)}</p>
    </section>
  );
}
