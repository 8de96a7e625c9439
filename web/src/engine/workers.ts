/** Gives each job a worker of its own, so the page never waits and any job can be ended at once. */

import engine from "@generated/engine_bg.wasm?url";
import type { Job } from "./jobs";

export interface Progress {
  readonly unit: string;
  readonly done: number;
  readonly total: number;
  readonly states: number;
}

export interface Failure {
  /** A `fault` is the program's, and the others are the problem's. */
  readonly cause: "input" | "limit" | "fault";
  readonly message: string;
}

/** All that is known so far. */
export interface Answer<T> {
  readonly state: "running" | "done" | "failed" | "stopped";
  readonly values: readonly T[];
  readonly notes: readonly string[];
  readonly progress?: Progress;
  readonly failure?: Failure;
  /** From asking the worker to the end. */
  readonly seconds?: number;
}

type Event<T> =
  | { event: "value"; value: T }
  | { event: "note"; note: string }
  | ({ event: "progress" } & Progress)
  | ({ event: "failed" } & Failure)
  | { event: "idle"; isLarge: boolean };

export const RUNNING: Answer<never> = { state: "running", values: [], notes: [] };

const MOST_IDLE = 3;
const idle: Worker[] = [];

// Not every static host names the type that streaming compilation insists on.
const compiled = fetch(engine).then(async (response) =>
  WebAssembly.compile(await response.arrayBuffer()),
);

/** Calls `listener` whenever more is known. Returns a function that ends the job, and says whether it was still running. */
export function start<T>(job: Job<T>, listener: (answer: Answer<T>) => void): () => boolean {
  let began = NaN;
  let worker: Worker | undefined =
    idle.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  let answer: Answer<T> = RUNNING;

  const learn = (more: Partial<Answer<T>>) => listener((answer = { ...answer, ...more }));
  const release = (isKept: boolean) => {
    if (!worker) return;
    worker.onmessage = worker.onerror = null;
    if (isKept && idle.length < MOST_IDLE) idle.push(worker);
    else worker.terminate();
    worker = undefined;
  };
  const crash = (failure: Failure) => {
    if (worker) learn({ state: "failed", failure: answer.failure ?? failure });
    release(false);
  };

  // The end is announced only with the worker free, so that the next job can have it.
  worker.onmessage = ({ data }: MessageEvent<string>) => {
    const event = JSON.parse(data) as Event<T>;
    if (event.event === "value") learn({ values: [...answer.values, event.value] });
    if (event.event === "note") learn({ notes: [...answer.notes, event.note] });
    if (event.event === "progress") learn({ progress: event });
    if (event.event === "failed") answer = { ...answer, failure: event };
    if (event.event === "idle") {
      release(!event.isLarge);
      learn({
        state: answer.failure ? "failed" : "done",
        seconds: (performance.now() - began) / 1000,
      });
    }
  };
  // A panic has said why by now. A trap without a word is memory or stack that the browser refused.
  worker.onerror = (error) => {
    error.preventDefault();
    crash(
      error.message
        ? { cause: "limit", message: `the browser ended the work (${error.message})` }
        : NOT_LOADED,
    );
  };
  compiled.then(
    (module) => {
      began = performance.now();
      worker?.postMessage({ module, job });
    },
    () => crash(NOT_LOADED),
  );

  return () => {
    const wasRunning = worker !== undefined;
    release(false);
    return wasRunning;
  };
}

const NOT_LOADED: Failure = {
  cause: "fault",
  message: "the engine did not load; reload the page, in a browser that has WebAssembly",
};
