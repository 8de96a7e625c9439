import { useState } from "preact/hooks";
import { type Cell, toggled } from "../grid/cell";
import { drawingOf, trimmed } from "../grid/drawing";
import type { Lattice } from "../grid/lattice";
import { type Outline, rectangle, shapeOf } from "../grid/outline";
import { Ground } from "../picture/Figure";
import { Surface } from "../picture/Surface";

const PADS: Record<Lattice, Outline> = {
  square: rectangle(6, 6),
  hex: { form: "hexagon", side: 4 },
  triangle: { form: "hexagon", side: 3 },
};

interface Props {
  lattice: Lattice;
  /** With the drawing, unless it was given up. */
  onClose: (drawing?: string) => void;
}

/** A small board on which to draw a piece. */
export function PiecePad({ lattice, onClose }: Props) {
  const [cells, setCells] = useState<readonly Cell[]>([]);
  const pad = shapeOf(lattice, PADS[lattice]);
  const piece = { ...pad, cells: pad.cells.filter((cell) => cells.includes(cell)) };
  return (
    <div class="pad">
      <Surface
        shape={pad}
        label="Your piece"
        brush={(stroke) => setCells(toggled(cells, stroke))}
        describe={(cell) => (cells.includes(cell) ? "in the piece" : "empty")}
      >
        <Ground canvas={pad} board={piece} />
      </Surface>
      <div class="buttons">
        <button
          class="primary"
          disabled={cells.length === 0}
          onClick={() => onClose(trimmed(drawingOf(piece)).join("/"))}
        >
          Add this piece
        </button>
        <button onClick={() => onClose()}>Cancel</button>
      </div>
    </div>
  );
}
