/** The engine without the page, under budgets so small that small boards take the ways of large ones. */

import { readFileSync } from "node:fs";
import type * as Engine from "@generated/engine.js";
import { expect, test } from "@playwright/test";
import * as jobs from "../src/engine/jobs";
import { commandFor } from "../src/problem/code";
import { problemAt } from "../src/problem/link";
import { statementOf } from "../src/problem/statement";
import { shell } from "./playground";

const generated = (name: string) => new URL(`../generated/${name}`, import.meta.url);

test("counts that are short of memory are right in 32 bits, or refused", async () => {
  const { initSync, run } = (await import(generated("engine.js").href)) as typeof Engine;
  initSync({ module: new WebAssembly.Module(readFileSync(generated("engine_bg.wasm"))) });
  const problem = problemAt("#tile?board=14x14&pieces=monomino,domino");
  const count = shell(commandFor(statementOf(problem)));
  const ways = new Set<string | undefined>();
  for (const kibibytes of [2048, 700, 448, 64]) {
    let events = "";
    Object.assign(globalThis, { postMessage: (event: string) => (events += `${event}\n`) });
    run(jobs.count(problem), kibibytes << 10);
    expect(events).toContain(kibibytes > 64 ? `"value":"${count}"` : `"cause":"limit"`);
    if (kibibytes > 64) ways.add(/prime 1 of \d+/.exec(events)?.[0]);
  }
  // Exactly, by a few wide primes, and in shards by more narrow ones.
  expect(ways.size).toBe(3);
});
