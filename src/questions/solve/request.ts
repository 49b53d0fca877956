import { checkWhole } from '../../base/checks.js';
import { badInput, pastLimit, quote } from '../../base/errors.js';
import type { ChoiceOptions } from '../../methods/choose.js';
import type { CounterMove } from '../../methods/triangle/counter-moves.js';
import type { Cell } from '../../methods/triangle/placements.js';
import type { PuzzleSpec } from '../../model/spec.js';

/** The longest solution that `solve` returns as a list. */
const MAX_LISTED_MOVES = 5_000_000;

export interface SolveRequest extends PuzzleSpec, ChoiceOptions {
  /** List the moves. Past 5,000,000 that is refused: `engine.moves` streams any number. */
  moves?: boolean;
  /** List the moves only if there are at most this many. */
  movesUpTo?: number;
  /** Count the optimal solutions. */
  count?: boolean;
  /** List every first move of an optimal solution. */
  next?: boolean;
  /** Give this move of the solution, from 1, and the state after it. */
  step?: bigint | number | string;
}

export interface SolveResult {
  /** Null if the goal cannot be reached. */
  distance: bigint | null;
  status: 'optimal' | 'upper-bound';
  /** `contraction`, `frame-stewart`, `search`, `table`, `reference`, or `placement` for the triangle. */
  method: string;
  /** The start and the goal, written in full. The triangle has neither. */
  start?: string;
  goal?: string;
  /** The same request always gives the same solution, in `moves`, by `step` and from `engine.moves`. */
  moves?: string[];
  /** For the triangle, the number of best placements. */
  solutions?: bigint;
  next?: string[];
  move?: string;
  state?: string;
  triangle?: {
    rows: number;
    /** Where the inverted triangle's downward tip lies. */
    tip: Cell;
    /** With `moves`: the same moves, as cells. */
    moves?: CounterMove[];
  };
}

/** Whether the request wants the moves of a solution of this length as a list. */
export function wantsList({ moves, movesUpTo }: SolveRequest, length: bigint): boolean {
  if (!moves) return movesUpTo !== undefined && length <= checkWhole('movesUpTo', movesUpTo, 0, MAX_LISTED_MOVES);
  if (length <= MAX_LISTED_MOVES) return true;
  throw pastLimit(`the solution has over ${MAX_LISTED_MOVES} moves, too many to list: stream them, or ask for a step`);
}

/** The step asked for, if any. A number past 2^53 has been rounded already, so it is refused. */
export function readStep({ step }: SolveRequest): bigint | undefined {
  if (step === undefined) return undefined;
  if (typeof step === 'number' && step > Number.MAX_SAFE_INTEGER) {
    throw badInput('a step past 2^53 must be a bigint or text, since a number would be rounded');
  }
  if (!/^0*[1-9]\d*$/.test(String(step))) throw badInput(`step must be a whole number from 1, not ${quote(step)}`);
  return BigInt(step);
}

export function checkStep(step: bigint, length: bigint): bigint {
  if (step > length) throw badInput(`there is no move ${quote(step)}: the solution has ${quote(length)}`);
  return step;
}
