import { checkWhole } from '../../base/checks.js';
import type { Job } from '../../base/job.js';

export const MAX_ROWS = 10_000;

/**
 * A place for a counter. At the start, row r from 0 at the apex holds the columns 0 to r.
 * The place is drawn `column - row / 2` counters to the right of the apex.
 */
export interface Cell {
  readonly row: number;
  readonly column: number;
}

/** The best ways to lay the inverted triangle over the upright one. */
export interface Inversion {
  readonly rows: number;
  /** The fewest counters to move. */
  readonly distance: number;
  /** Each best placement, as the cell of its downward tip. */
  readonly tips: readonly Cell[];
}

/** The number of counters in a triangle of this side. */
const counters = (side: number): number => (side > 0 ? (side * (side + 1)) / 2 : 0);

/**
 * The number of counters that lie outside the inverted triangle with this tip.
 * Each of its three sides cuts a corner off the upright triangle, and two such corners may overlap.
 */
export function uncovered(rows: number, row: number, column: number): number {
  const top = row - rows + 1;
  const right = rows - 1 - column;
  const left = rows - 1 - row + column;
  const overlaps = counters(top + right - rows) + counters(right + left - rows) + counters(left + top - rows);
  return counters(top) + counters(right) + counters(left) - overlaps;
}

/** Tries every placement of the inverted triangle that covers a counter. The counters left uncovered must move. */
export async function invertTriangle(rows: number, job: Job): Promise<Inversion> {
  checkWhole('`n`', rows, 0, MAX_ROWS);
  if (rows === 0) return { rows, distance: 0, tips: [{ row: 0, column: 0 }] };
  let distance = Number.POSITIVE_INFINITY;
  let tips: Cell[] = [];
  for (let row = 0; row <= 2 * (rows - 1); row++) {
    for (let column = 0; column <= row; column++) {
      const moved = uncovered(rows, row, column);
      if (moved < distance) [distance, tips] = [moved, []];
      if (moved === distance) tips.push({ row, column });
    }
    if (job.due) await job.pace();
  }
  return { rows, distance, tips };
}
