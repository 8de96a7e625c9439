/** What the page can ask, and what comes back. `web/engine` has the other side. Counts are decimal text. */

import { type Cell, position } from "../grid/cell";
import type { Problem } from "../problem/problem";
import { statementOf } from "../problem/statement";

/** A job's JSON. Its answer is any number of values of type `T`. */
export type Job<T> = string & { readonly gives?: T };

/** A piece, an edge, a region, or the cells with one value. */
export interface Part {
  readonly name: string;
  readonly cells: readonly Cell[];
}

export type Solution = readonly Part[];

/** Each part that some solution has, with the share of solutions that do. */
export type Marginals = readonly (Part & { readonly chance: number })[];

export interface Recurrence {
  readonly rule: string;
  readonly order: number;
  readonly holdsFrom: number;
  /** The terms before the rule takes over, from n = `offset`. */
  readonly initial: readonly string[];
  readonly offset: number;
}

export interface Walks {
  readonly escapes: readonly Cell[];
  readonly walk: readonly Cell[];
  /** Until the walk is outside, or on its loop. */
  readonly steps: number;
  /** How many of its last cells make a loop. */
  readonly loop: number;
}

export interface Work {
  readonly method: string;
  readonly idea: string;
  readonly growth: string;
  readonly steps: string;
  readonly states: number;
  readonly hits: number;
}

function asking(problem: Problem, ask: object): string {
  const { kind, arrows, apples, k } = problem;
  if (kind === "maze") return JSON.stringify({ job: kind, text: arrows.join("\n"), ask });
  if (kind === "pizza") return JSON.stringify({ job: kind, text: apples.join("\n"), k, ask });
  return JSON.stringify({ job: "board", statement: statementOf(problem), ask });
}

export function count(problem: Problem): Job<string> {
  return asking(problem, { for: "count" });
}

export function sample(problem: Problem): Job<Solution> {
  return asking(problem, { for: "sample", seed: problem.seed });
}

export function list(problem: Problem, skip: number, take: number): Job<Solution> {
  return asking(problem, { for: "list", skip, take });
}

export function marginals(problem: Problem): Job<Marginals> {
  return asking(problem, { for: "marginals" });
}

/** From n = 1. */
export function terms(problem: Problem, family: string, last: number): Job<string> {
  return asking(problem, { for: "terms", family, last });
}

export function recurrence(problem: Problem, family: string): Job<Recurrence> {
  return asking(problem, { for: "recurrence", family });
}

export function walks(problem: Problem): Job<Walks> {
  return asking(problem, { for: "walks", from: position(problem.walk) });
}

/** That of the naive method, and of the memoised one. */
export function work({ kind, arrows, apples, k, n }: Problem): Job<[Work, Work]> {
  const [exercise, lines] =
    kind === "maze"
      ? ["boj-17090", arrows]
      : kind === "pizza"
        ? ["leetcode-1444", [...apples, k]]
        : ["leetcode-790", [n]];
  return JSON.stringify({ job: "work", exercise, input: lines.join("\n") });
}
