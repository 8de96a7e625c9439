import type { Walks } from "../engine/jobs";
import { type Cell, cellAt, position } from "../grid/cell";
import { cellsMarked } from "../grid/drawing";
import { between, centre, type Grid, type Point } from "../grid/lattice";
import { markAt } from "../problem/edits";
import { areas, dots, line, route } from "./paths";

/** Each arrow's change of row and column, and its name. */
export const ARROWS: Record<string, [down: number, right: number, name: string]> = {
  U: [-1, 0, "up"],
  R: [0, 1, "right"],
  D: [1, 0, "down"],
  L: [0, -1, "left"],
};

/** The shaft and the head of an arrow that points right. */
// prettier-ignore
const GLYPH: Point[][] = [[[-0.18, 0], [0.18, 0]], [[0.04, -0.14], [0.18, 0], [0.04, 0.14]]];

interface Props {
  grid: Grid;
  arrows: readonly string[];
  walks: Walks | undefined;
}

export function MazeLayer({ grid, arrows, walks }: Props) {
  const pointedAt = (cell: Cell) => {
    const [row, column] = position(cell);
    const [down, right] = ARROWS[markAt(arrows, cell) ?? ""] ?? [0, 0];
    return cellAt(row + down, column + right);
  };
  // The step that leaves the maze is cut short, to stay in the picture.
  const lastStep = (cell: Cell) => {
    const [from, to] = [centre(grid, cell), centre(grid, pointedAt(cell))];
    return line([from, between(from, to, walks?.loop ? 1 : 0.65)]);
  };
  const glyphs = Object.entries(ARROWS).flatMap(([mark, [down, right]]) =>
    cellsMarked(arrows, mark).flatMap((cell) => {
      const [x, y] = centre(grid, cell);
      const placed = ([on, aside]: Point): Point => [
        x + on * right - aside * down,
        y + on * down + aside * right,
      ];
      return GLYPH.map((points) => line(points.map(placed)));
    }),
  );
  return (
    <>
      {walks && (
        <g class="solution">
          <path class="escapes" d={areas(grid, walks.escapes)} />
          <path
            class="walk"
            d={route(grid, walks.walk) + walks.walk.slice(-1).map(lastStep).join("")}
          />
          <path class="walker" d={dots(grid, walks.walk.slice(0, 1))} />
        </g>
      )}
      <path class="arrows" d={glyphs.join("")} />
    </>
  );
}
