import { range } from '../../base/lists.js';
import type { Digits, SizeDigits, Step } from '../../model/digits.js';
import { sourceOf, targetOf } from '../../model/move.js';

/**
 * Two pegs with a move between them, by number. The smaller disks are at a gate when they are off both its pegs, and
 * only there can a larger disk make that move.
 */
export type Gate = number;

/** A digit, with the smaller disks at a gate: digit × the number of gates + gate. */
export type Slot = number;

/** The digits of one size, sorted by gate. */
export interface Gates {
  readonly digits: number;
  /** The number of gates. As a gate, it stands for one that has no pegs, and so every state. */
  readonly count: Gate;
  /** By gate: the digits that are at it, which are the edges of its nodes. */
  readonly edges: readonly (readonly number[])[];
  /** By slot. */
  readonly steps: readonly (readonly Step[])[];
  /** By digit: the slots with a step to it. */
  readonly sources: readonly (readonly Slot[])[];
}

/** For each of the table's sizes. */
export function gatesOf(digits: Digits): Gates[] {
  const { moves, sizes, pegs } = digits.rules;
  const pairs = [...new Set(moves.map((move) => (1 << sourceOf(move)) | (1 << targetOf(move))))];
  return sizes.map((_, size) => {
    const { used } = digits.at(size);
    const steps = digits
      .at(size)
      .steps.flatMap((from) => pairs.map((pair) => from.filter((step) => step.pegs === pair)));
    const sources = used.map((): Slot[] => []);
    for (const [slot, from] of steps.entries()) for (const { digit } of from) sources[digit].push(slot);
    return {
      digits: used.length,
      count: pairs.length,
      edges: [...pairs.map((pair) => digitsClearOf(digits.at(size), pair, pegs)), range(used.length)],
      steps,
      sources,
    };
  });
}

/** In an order that reads the pegs round from the pair, so that gates that differ by a rotation share their nodes. */
function digitsClearOf({ used, placements }: SizeDigits, pair: number, pegs: number): number[] {
  const inPair = (peg: number): boolean => ((pair >> (peg % pegs)) & 1) === 1;
  const last = range(pegs).find((peg) => inPair(peg) && !inPair(peg + 1)) as number;
  const keys = placements.map((stacks) =>
    [...stacks.slice(last), ...stacks.slice(0, last)].filter((_, i) => !inPair(last + i)).join('|'),
  );
  return range(used.length)
    .filter((digit) => !(used[digit] & pair))
    .sort((a, b) => (keys[a] < keys[b] ? -1 : 1));
}
