/** What a stroke on the board does. */

import type { Cell } from "../grid/cell";
import { changed, painted, turned, withApples, withEnd } from "../problem/edits";
import type { Kind, Problem } from "../problem/problem";

export interface Tool {
  readonly name: string;
  readonly hint: string;
  readonly apply: (problem: Problem, stroke: readonly Cell[]) => Problem;
}

const PAINT: Tool = {
  name: "Paint cells",
  hint: "Click or drag to take cells away, or to put them back.",
  apply: painted,
};

const ENDS: Tool = {
  name: "Place ends",
  hint: "Click a cell to end the paths there. Click an end to free it.",
  apply: withEnd,
};

const TURN: Tool = {
  name: "Turn arrows",
  hint: "Click an arrow to turn it. Green cells escape.",
  apply: turned,
};

const WALK: Tool = {
  name: "Follow a walk",
  hint: "Click a cell to follow its walk. Green cells escape.",
  apply: (problem, stroke) => changed(problem, { walk: stroke.at(-1) ?? problem.walk }),
};

const APPLES: Tool = {
  name: "Place apples",
  hint: "Click or drag to place apples, or to eat them. Pieces are numbered as they are cut off.",
  apply: withApples,
};

/** The first is in hand at the start. */
export const TOOLS: Record<Kind, readonly Tool[]> = {
  tile: [PAINT],
  paths: [ENDS, PAINT],
  cycles: [PAINT],
  regions: [PAINT],
  trees: [PAINT],
  fill: [PAINT],
  maze: [TURN, WALK],
  pizza: [APPLES],
  strip: [],
};
