import { cellsMarked } from "../grid/drawing";
import { centre, type Grid, type Point } from "../grid/lattice";
import type { Problem } from "../problem/problem";
import { dots } from "./paths";

/** What a problem itself puts on its board: a path's ends, or a pizza's apples. */
export function Marks({ grid, problem }: { grid: Grid; problem: Problem }) {
  if (problem.kind === "paths") {
    const ends = dots(grid, problem.ends);
    return (
      <>
        <path class="end-rims" d={ends} />
        <path class="ends" d={ends} />
      </>
    );
  }
  if (problem.kind !== "pizza") return null;
  const apples = cellsMarked(problem.apples, "A");
  const leaf = ([x, y]: Point) => `M${x} ${y}m0-.15q0-.19.18-.18q0 .17-.18.18`;
  return (
    <>
      <path class="apple-rims" d={dots(grid, apples)} />
      <path class="apples" d={dots(grid, apples)} />
      <path class="leaves" d={apples.map((cell) => leaf(centre(grid, cell))).join("")} />
    </>
  );
}
