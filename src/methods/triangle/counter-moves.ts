import type { Cell, Inversion } from './placements.js';

export interface CounterMove {
  readonly from: Cell;
  readonly to: Cell;
}

/** A triangle, as the first and last column that it holds in each of its rows. */
interface Outline {
  readonly top: number;
  readonly rows: number;
  span(row: number): [number, number];
}

const upright = (rows: number): Outline => ({ top: 0, rows, span: (row) => [0, row] });

const inverted = (rows: number, tip: Cell): Outline => ({
  top: tip.row - rows + 1,
  rows,
  span: (row) => [tip.column - (tip.row - row), tip.column],
});

function* cellsOutside(outline: Outline, other: Outline): Generator<Cell, undefined> {
  for (let row = outline.top; row < outline.top + outline.rows; row++) {
    const [first, last] = outline.span(row);
    const [skipFrom, skipTo] = row >= other.top && row < other.top + other.rows ? other.span(row) : [1, 0];
    for (let column = first; column <= last; column++) {
      if (column < skipFrom || column > skipTo) yield { row, column };
    }
  }
}

/** The counters that the first best placement moves, in reading order, each with its new place. */
export function* counterMoves({ rows, tips }: Inversion): Generator<CounterMove> {
  const [start, goal] = [upright(rows), inverted(rows, tips[0])];
  const places = cellsOutside(goal, start);
  for (const from of cellsOutside(start, goal)) yield { from, to: places.next().value as Cell };
}

/** The counters at the start, in reading order. */
export const startingCells = (rows: number): Generator<Cell> => cellsOutside(upright(rows), upright(0));

export const formatCell = ({ row, column }: Cell): string => `${row},${column}`;

export const formatCounterMove = ({ from, to }: CounterMove): string => `${formatCell(from)}>${formatCell(to)}`;
