import { factorial, range, sum } from '../base/lists.js';
import { type Move, reverseOf } from './move.js';

interface Board {
  /** The number of disk sizes, or of balls. */
  readonly n: number;
  readonly pegs: number;
  /** The allowed moves, in order. */
  readonly moves: readonly Move[];
}

/** Hanoi and its mutants. A disk may not lie on a smaller one. */
export interface DiskRules extends Board {
  readonly kind: 'disks';
  /** The number of disks of each size: 3 in Crowd, otherwise 1. */
  readonly stacks: number;
  /** Above 1, a disk may not lie directly on one whose size differs by a multiple of this. */
  readonly colours: number;
}

/** London and Oxford. Balls lie in any order, up to the height of each peg. */
export interface BallRules extends Board {
  readonly kind: 'balls';
  readonly heights: readonly number[];
}

export type Rules = DiskRules | BallRules;

/** Pieces count from 0. Disks run from the smallest, with those of one size side by side. */
export type Piece = number;

export const pieceCount = (rules: Rules): number => (rules.kind === 'disks' ? rules.n * rules.stacks : rules.n);

/** From 0, the smallest. */
export const sizeOf = (rules: DiskRules, disk: Piece): number => Math.floor(disk / rules.stacks);

/** Whether a disk may lie directly on one that is `gap` sizes larger. */
export const coloursAllow = (colours: number, gap: number): boolean => colours === 1 || gap % colours !== 0;

export const isComplete = (rules: Rules): boolean => rules.moves.length === rules.pegs * (rules.pegs - 1);

/** Whether every move can be undone. */
export const isReversible = (rules: Rules): boolean =>
  rules.moves.every((move) => rules.moves.includes(reverseOf(move)));

/** The same puzzle run backwards: a state's successors there are its predecessors here. */
export const reversed = <R extends Rules>(rules: R): R => ({
  ...rules,
  moves: rules.moves.map(reverseOf).sort((a, b) => a - b),
});

/** Every way to share `balls` among pegs of these heights, as the count on each peg. */
export function shapesOf(heights: readonly number[], balls: number): number[][] {
  if (balls > sum(heights)) return [];
  if (heights.length === 0) return [[]];
  return range(Math.min(balls, heights[0]) + 1).flatMap((count) =>
    shapesOf(heights.slice(1), balls - count).map((rest) => [count, ...rest]),
  );
}

/** The number of legal states, reachable or not; with colours, an upper bound on it. */
export function stateBound(rules: Rules): bigint {
  if (rules.kind === 'disks') {
    const placements = range(rules.stacks).reduce((product, i) => product * (rules.pegs + i), 1);
    return BigInt(placements) ** BigInt(rules.n);
  }
  const shapesByBalls = rules.heights.reduce(
    (ways, height) =>
      ways.map((_, balls) => ways.slice(Math.max(0, balls - height), balls + 1).reduce((a, b) => a + b)),
    range(rules.n + 1).map((balls): bigint => (balls === 0 ? 1n : 0n)),
  );
  return shapesByBalls[rules.n] * factorial(rules.n);
}
