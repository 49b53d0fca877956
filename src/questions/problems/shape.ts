import type { State } from '../../model/state.js';

/**
 * - `tower`: every piece is on one peg.
 * - `flat`: the pieces are on as many pegs as they can be.
 * - `partial-tower`: anything between.
 */
export const SHAPES = ['tower', 'partial-tower', 'flat'] as const;

export type Shape = (typeof SHAPES)[number];

export function shapeOf(state: State): Shape {
  const used = state.filter((stack) => stack.length > 0);
  if (used.length <= 1) return 'tower';
  return used.length === state.length || used.every((stack) => stack.length === 1) ? 'flat' : 'partial-tower';
}
