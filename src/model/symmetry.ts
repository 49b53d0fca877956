import { range } from '../base/lists.js';
import { MAX_PEGS, type Move, moveOf, sourceOf, targetOf } from './move.js';
import type { DiskRules, Piece } from './rules.js';
import type { State } from './state.js';

/**
 * A permutation of the pegs, and of Crowd's three stacks, in 30 bits: three for each peg and two for each
 * stack. A field holds the XOR of an index and its image, so 0 is the identity.
 */
export type Symmetry = number;

export const IDENTITY: Symmetry = 0;

const STACKS = 3;

const mapPeg = (symmetry: Symmetry, peg: number): number => peg ^ ((symmetry >> (3 * peg)) & 7);

const mapStack = (symmetry: Symmetry, stack: number): number => stack ^ ((symmetry >> (24 + 2 * stack)) & 3);

const pegField = (peg: number, image: number): Symmetry => (peg ^ image) << (3 * peg);

const stackField = (stack: number, image: number): Symmetry => (stack ^ image) << (24 + 2 * stack);

export const swapPegs = (a: number, b: number): Symmetry => pegField(a, b) | pegField(b, a);

/** `outer` after `inner`. */
export function compose(outer: Symmetry, inner: Symmetry): Symmetry {
  let both = IDENTITY;
  for (let peg = 0; peg < MAX_PEGS; peg++) both |= pegField(peg, mapPeg(outer, mapPeg(inner, peg)));
  for (let stack = 0; stack < STACKS; stack++) both |= stackField(stack, mapStack(outer, mapStack(inner, stack)));
  return both;
}

export function invert(symmetry: Symmetry): Symmetry {
  let inverse = IDENTITY;
  for (let peg = 0; peg < MAX_PEGS; peg++) inverse |= pegField(mapPeg(symmetry, peg), peg);
  for (let stack = 0; stack < STACKS; stack++) inverse |= stackField(mapStack(symmetry, stack), stack);
  return inverse;
}

export const mapMove = (symmetry: Symmetry, move: Move): Move =>
  moveOf(mapPeg(symmetry, sourceOf(move)), mapPeg(symmetry, targetOf(move)));

export function mapState(symmetry: Symmetry, state: State): State {
  if (symmetry === IDENTITY) return state;
  const mapDisk = (disk: Piece): Piece => disk - (disk % STACKS) + mapStack(symmetry, disk % STACKS);
  const image = [...state];
  for (const [peg, disks] of state.entries())
    image[mapPeg(symmetry, peg)] = symmetry >> 24 ? disks.map(mapDisk) : disks;
  return image;
}

const STACK_ORDERS = ['012', '021', '102', '120', '201', '210'].map((order) =>
  range(STACKS).reduce((symmetry, stack) => symmetry | stackField(stack, Number(order[stack])), IDENTITY),
);

/**
 * Every symmetry that turns the allowed moves of `rules` into `moves`, and the first state of each pair into the
 * second. The identity comes first if it is one.
 */
export function symmetriesOf(
  rules: DiskRules,
  pairs: readonly (readonly [State, State])[],
  moves: readonly Move[] = rules.moves,
): Symmetry[] {
  const [before, after] = [new Set(rules.moves), new Set(moves)];
  const keeps = (a: number, b: number, aImage: number, bImage: number): boolean =>
    before.has(moveOf(a, b)) === after.has(moveOf(aImage, bImage));

  return (rules.stacks === STACKS ? STACK_ORDERS : [IDENTITY]).flatMap((stacks) => {
    const recoloured = pairs.map(([from]) => mapState(stacks, from));
    const candidates = range(rules.pegs).map((peg) =>
      range(rules.pegs).filter((image) => pairs.every(([, to], i) => `${recoloured[i][peg]}` === `${to[image]}`)),
    );
    let partial: number[][] = [[]];
    for (const [peg, images] of candidates.entries()) {
      const fits = (chosen: number[], image: number): boolean =>
        chosen.every(
          (taken, other) => taken !== image && keeps(peg, other, image, taken) && keeps(other, peg, taken, image),
        );
      partial = partial.flatMap((chosen) =>
        images.filter((image) => fits(chosen, image)).map((image) => [...chosen, image]),
      );
    }
    return partial.map((images) => images.reduce((symmetry, image, peg) => symmetry | pegField(peg, image), stacks));
  });
}
