/** SVG path data. One path holds all the cells of a colour, so even large boards are few elements. */

import type { Cell } from "../grid/cell";
import { border, centre, corners, type Grid, type Point } from "../grid/lattice";

export function line(points: readonly Point[]): string {
  return `M${points.map((point) => point.map((at) => Math.round(at * 1000) / 1000).join(" ")).join("L")}`;
}

export function areas(grid: Grid, cells: readonly Cell[]): string {
  return cells.map((cell) => `${line(corners(grid, cell))}Z`).join("");
}

export function borders(grid: Grid, cells: readonly Cell[]): string {
  return border(grid, cells).map(line).join("");
}

/** With round ends, each of these lines of no length is a dot. */
export function dots(grid: Grid, cells: readonly Cell[]): string {
  return cells.map((cell) => `${line([centre(grid, cell)])}h0`).join("");
}

/** From the centre of each cell to that of the next. */
export function route(grid: Grid, cells: readonly Cell[]): string {
  return `${line(cells.map((cell) => centre(grid, cell)))}h0`;
}
