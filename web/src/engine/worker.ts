/** Runs one job after another. The library posts each job's events itself. */

import { initSync, run } from "@generated/engine.js";

/** A quarter of what 32 bits address, since freed memory may lie in pieces. */
const BUDGET = 1 << 30;

/** WebAssembly never gives memory back, so a worker that has taken more than this is not kept. */
const MOST_KEPT_BYTES = 128 << 20;

onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; job: string }>) => {
  const { memory } = initSync({ module: data.module });
  run(data.job, BUDGET);
  postMessage(
    JSON.stringify({ event: "idle", isLarge: memory.buffer.byteLength > MOST_KEPT_BYTES }),
  );
};
