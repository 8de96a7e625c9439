/** The boards that the library knows by name, with their cells in the same positions. */

import { cellAt } from "./cell";
import type { Lattice, Shape } from "./lattice";
import { range } from "./lists";

export type Outline =
  | { readonly form: "rectangle"; readonly rows: number; readonly columns: number }
  | { readonly form: "aztec" | "triangle" | "hexagon"; readonly side: number };
export type Form = Outline["form"];

export const FORMS: Record<Lattice, Partial<Record<Form, string>>> = {
  square: { rectangle: "Rectangle", aztec: "Aztec diamond" },
  hex: { rectangle: "Parallelogram", hexagon: "Hexagon", triangle: "Triangle" },
  triangle: { rectangle: "Parallelogram", hexagon: "Hexagon", triangle: "Triangle" },
};

export function rectangle(rows: number, columns: number): Outline {
  return { form: "rectangle", rows, columns };
}

/** As the command takes it, such as `8x8` or `aztec:4`. */
export function nameOf(outline: Outline): string {
  return outline.form === "rectangle"
    ? `${outline.rows}x${outline.columns}`
    : `${outline.form}:${outline.side}`;
}

/** Each drawing of the page asks for one board's cells many times, and there can be 20,000. */
const listed = new WeakMap<Outline, Shape>();

export function shapeOf(lattice: Lattice, outline: Outline): Shape {
  const known = listed.get(outline);
  const shape = known?.lattice === lattice ? known : list(lattice, outline);
  listed.set(outline, shape);
  return shape;
}

function list(lattice: Lattice, outline: Outline): Shape {
  const step = lattice === "hex" ? 2 : 1;
  const cells = spans(lattice, outline).flatMap(([first, last], row) =>
    range((last - first) / step + 1).map((index) => cellAt(row, first + index * step)),
  );
  // A parallelogram starts with a triangle that points down, and the others with one that points up.
  return { lattice, phase: outline.form === "rectangle" ? 0 : outline.side % 2, cells };
}

/** The first and the last column of each row. */
function spans(lattice: Lattice, outline: Outline): [number, number][] {
  if (outline.form === "rectangle") {
    const { rows, columns } = outline;
    const last = { square: columns - 1, hex: 2 * columns - 2, triangle: 2 * columns - 1 }[lattice];
    return range(rows).map((row) => (lattice === "square" ? [0, last] : [row, row + last]));
  }
  const { form, side } = outline;
  const [lower, upper] = [range(side), range(side).reverse()];
  const centred = (indents: number[], width: number) =>
    indents.map((indent): [number, number] => [indent, width - 1 - indent]);
  if (form === "aztec") return centred([...upper, ...lower], 2 * side);
  if (form === "triangle") return centred(upper, 2 * side - 1);
  if (lattice === "hex") return centred([...upper, ...lower.slice(1)], 4 * side - 3);
  return centred([...upper, ...lower], 4 * side - 1);
}
