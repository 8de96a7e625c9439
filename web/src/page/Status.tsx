import type { Asked } from "../engine/useAnswer";
import type { Failure } from "../engine/workers";
import { Code } from "./Code";
import { counted } from "./numbers";

interface Props {
  answer: Asked<unknown>;
  /** Such as `Counting`. */
  doing: string;
  /** What to run where the browser cannot. */
  command: string;
}

/** How a job stands, unless it is done. */
export function Status({
  answer: { state, progress, notes, failure, stop, restart },
  doing,
  command,
}: Props) {
  if (failure) return <Refusal {...failure} command={command} />;
  if (state === "stopped") {
    return (
      <p class="status">
        <span>Stopped.</span>
        <button onClick={restart}>Start again</button>
      </p>
    );
  }
  if (state === "done") return null;
  // A count that is short of memory goes through the board once for each of several primes.
  const pass = /prime \d+ of \d+/.exec(notes.at(-1) ?? "");
  return (
    <p class="status running">
      <span>
        {doing}…{" "}
        {progress && (
          <small>
            {pass && `${pass[0]}: `}
            {progress.done} of {progress.total} {progress.unit}
            {progress.states > 0 && `, ${counted(progress.states, "state")}`}
          </small>
        )}
        <progress
          aria-label={doing}
          {...(progress && { value: progress.done, max: progress.total })}
        />
      </span>
      <button onClick={stop}>Stop</button>
    </p>
  );
}

export function Refusal({ cause, message, command }: Failure & { command: string }) {
  return (
    <div class="failure" role="alert">
      <p>{sentence(message)}</p>
      {cause !== "input" && (
        <Code name="Run this instead, with all your memory and cores" text={command} />
      )}
    </div>
  );
}

/** The library's messages have no capital and no full stop. */
export function sentence(message: string): string {
  return `${message.replace(/\p{L}|\d/u, (first) => first.toUpperCase())}.`;
}
