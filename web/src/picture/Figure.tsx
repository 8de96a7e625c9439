import type { ComponentChildren, SVGAttributes } from "preact";
import { useMemo } from "preact/hooks";
import { bounds, type Shape } from "../grid/lattice";
import { areas } from "./paths";

/** Around a figure, in cells. */
const MARGIN = 0.15;

interface Props extends SVGAttributes<SVGSVGElement> {
  shape: Shape;
  margin?: number;
  children: ComponentChildren;
}

/** An SVG that just holds a shape. Style sheets size it by its `--across` and `--down`, in cells. */
export function Figure({ shape, margin = MARGIN, ...attributes }: Props) {
  const { left, top, width, height } = useMemo(() => bounds(shape), [shape]);
  const [across, down] = [width + 2 * margin, height + 2 * margin];
  return (
    <svg
      viewBox={[left - margin, top - margin, across, down].join(" ")}
      style={{ "--across": across, "--down": down }}
      {...attributes}
    />
  );
}

/** The cells of a board, over the faint ones that could be painted. */
export function Ground({ canvas, board }: { canvas: Shape; board: Shape }) {
  return useMemo(() => {
    const cells = new Set(board.cells);
    return (
      <>
        <path
          class="holes"
          d={areas(
            canvas,
            canvas.cells.filter((cell) => !cells.has(cell)),
          )}
        />
        <path class="cells" d={areas(board, board.cells)} />
      </>
    );
  }, [canvas, board]);
}

/** A piece as an icon. */
export function Icon({ shape, fill }: { shape: Shape; fill: string }) {
  return (
    <Figure class="icon" shape={shape} aria-hidden>
      <path d={areas(shape, shape.cells)} fill={fill} />
    </Figure>
  );
}
