/** Shapes as the rows of text that the library reads. */

import { type Cell, cellAt, position } from "./cell";
import { type Lattice, pointsUp, type Shape } from "./lattice";

export function drawingOf(shape: Shape): string[] {
  const rows: (string | undefined)[] = [];
  for (const cell of shape.cells) {
    const [row, column] = position(cell);
    const mark = shape.lattice !== "triangle" ? "#" : pointsUp(shape, cell) ? "^" : "v";
    rows[row] = (rows[row] ?? "").padEnd(column, ".") + mark;
  }
  const width = Math.max(...Array.from(rows, (row) => row?.length ?? 0));
  return Array.from(rows, (row = "") => row.padEnd(width, "."));
}

/** The drawing without its blank margins. */
export function trimmed(rows: readonly string[]): string[] {
  const indents = rows.map((row) => row.search(/[^.]/));
  const indent = Math.min(...indents.filter((indent) => indent >= 0));
  return rows.slice(indents.findIndex((indent) => indent >= 0)).map((row) => row.slice(indent));
}

/** The cells of some rows that have one of the `marks`. */
export function cellsMarked(rows: readonly string[], marks: string): Cell[] {
  return rows.flatMap((text, row) =>
    Array.from(text).flatMap((mark, column) => (marks.includes(mark) ? [cellAt(row, column)] : [])),
  );
}

export function shapeDrawn(lattice: Lattice, rows: readonly string[]): Shape {
  const even = { lattice, phase: 0, cells: cellsMarked(rows, "#^v") };
  const isRight =
    cellsMarked(rows, "^").every((cell) => pointsUp(even, cell)) &&
    !cellsMarked(rows, "v").some((cell) => pointsUp(even, cell));
  return isRight ? even : { ...even, phase: 1 };
}
