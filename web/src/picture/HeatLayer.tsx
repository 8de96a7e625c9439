import { useMemo } from "preact/hooks";
import { between, centre, type Grid } from "../grid/lattice";
import { grouped } from "../grid/lists";
import { RAMP } from "./colours";
import type { Layer, Spot } from "./heat";
import { areas, line } from "./paths";
import { MOST_LABELS } from "./SolutionLayer";

/** Links stop this far short of the centres, so that they do not hide each other. */
const GAP = 0.2;

/** Of the scale. The style sheet gives each a colour of type that reads on it. */
const THIRDS = ["low", "middle", "high"];

export function HeatLayer({ grid, layer }: { grid: Grid; layer: Layer }) {
  return useMemo(() => {
    const { spots, top } = layer;
    const shadeOf = ({ chance }: Spot) => Math.round(((100 * chance) / top) * (RAMP.length - 1));
    const areLinks = spots[0]?.cells.length === 2;
    const path = ({ cells }: Spot) => {
      const [one, other] = cells.map((cell) => centre(grid, cell));
      return one && other
        ? line([between(one, other, GAP), between(other, one, GAP)])
        : areas(grid, cells);
    };
    const label = (spot: Spot) => {
      const [x, y] = centre(grid, spot.cells[0] ?? "0,0");
      return (
        <text x={x} y={y} class={THIRDS[Math.floor((3 * shadeOf(spot)) / RAMP.length)]}>
          {Math.round(100 * spot.chance)}
        </text>
      );
    };
    return (
      <g class={areLinks ? "heat links" : "heat"}>
        {[...grouped(spots, shadeOf)].map(([shade, same]) => (
          <path
            key={shade}
            style={{ color: RAMP[shade], "--share": shade / (RAMP.length - 1) }}
            d={same.map(path).join("")}
          />
        ))}
        {!areLinks && spots.length <= MOST_LABELS && spots.map(label)}
      </g>
    );
  }, [grid, layer]);
}

export function HeatKey({ layer }: { layer: Layer }) {
  return (
    <p class="heat-key">
      0%
      <span style={{ background: `linear-gradient(to right, ${RAMP.join()})` }} />
      {layer.top}% of solutions
    </p>
  );
}
