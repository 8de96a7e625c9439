/** A row and a column of the library's drawings. As text, equal cells are `===`. */
export type Cell = `${number},${number}`;

export function cellAt(row: number, column: number): Cell {
  return `${row},${column}`;
}

export function position(cell: Cell): [row: number, column: number] {
  const comma = cell.indexOf(",");
  return [Number(cell.slice(0, comma)), Number(cell.slice(comma + 1))];
}

/** The cells, moved up and left as far as they go. */
export function cornered(cells: readonly Cell[]): Cell[] {
  const positions = cells.map(position);
  const top = Math.min(...positions.map(([row]) => row));
  const left = Math.min(...positions.map(([, column]) => column));
  return positions.map(([row, column]) => cellAt(row - top, column - left));
}

/** A stroke adds cells to a set or takes them out, and its first cell decides which. */
export function toggled(set: readonly Cell[], stroke: readonly Cell[]): Cell[] {
  const touched = new Set(stroke);
  const rest = set.filter((cell) => !touched.has(cell));
  return set.some((cell) => cell === stroke[0]) ? rest : [...rest, ...touched];
}
