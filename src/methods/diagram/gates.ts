import { range } from '../../base/lists.js';
import type { Digits, SizeDigits, Step } from '../../model/digits.js';
import type { DiskRules } from '../../model/rules.js';
import { compose, IDENTITY, invert, mapPeg, mapState, type Symmetry, symmetriesOf } from '../../model/symmetry.js';

/**
 * Two pegs between which some disk can move, by number. The smaller disks are at a gate when they are off both its
 * pegs, and only there can a larger disk make that move.
 */
export type Gate = number;

/** A digit, with the smaller disks at a gate: digit × the number of gates + gate. */
export type Slot = number;

/**
 * A symmetry of the rules that takes each gate's edges to another's in order. A node then means the same at both, and
 * one closure serves for both. Mirrors are known by their place in a list, and the identity is the first.
 */
export interface Mirror {
  /** By digit, and by gate: its image. */
  readonly digits: readonly number[];
  readonly gates: readonly Gate[];
  /** By mirror: this one after that. */
  readonly after: readonly number[];
  readonly inverse: number;
}

export const MAX_MIRRORS = 8;
/** With more pegs, the symmetries are too many to try. */
const MAX_MIRRORED_PEGS = 5;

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
  readonly mirrors: readonly Mirror[];
  /** By gate: the mirror that takes it to the first of its images. */
  readonly folds: readonly number[];
}

/** For each of the table's sizes. */
export function gatesOf(digits: Digits): Gates[] {
  const { rules } = digits;
  const sizes = rules.sizes.map((_, size) => digits.at(size));
  const pairs = [...new Set(sizes.flatMap(({ steps }) => steps.flat().map(({ pegs }) => pegs)))];
  const all = rules.pegs > MAX_MIRRORED_PEGS ? [IDENTITY] : symmetriesOf(rules, []);
  const images = all.map((symmetry) => imagesUnder(symmetry, rules, sizes, pairs));
  // A gate that is the image of an earlier one lists its edges as the images of that one's.
  const edges = sizes.map(({ used }, size) =>
    pairs.map((_, gate) => {
      const first = Math.min(...images.map(({ gates }) => gates[gate]));
      const image = (images.find(({ gates }) => gates[first] === gate) as Images).digits[size];
      return range(used.length).flatMap((digit) => (used[digit] & pairs[first] ? [] : image[digit]));
    }),
  );
  const inOrder = images.filter(({ gates, digits: bySize }) =>
    edges.every((byGate, size) =>
      byGate.every((each, gate) => each.every((digit, edge) => bySize[size][digit] === byGate[gates[gate]][edge])),
    ),
  );
  // Where colours bar one another, a mirror would have to map the contexts too.
  const usable = inOrder.length <= MAX_MIRRORS && rules.barred.flat().length === 0 ? inOrder : [images[0]];
  return sizes.map((each, size) => ({
    ...stepsOf(each, pairs),
    ...mirrorsOf(usable, size),
    digits: each.used.length,
    count: pairs.length,
    edges: [...edges[size], range(each.used.length)],
  }));
}

interface Images {
  readonly symmetry: Symmetry;
  readonly gates: readonly Gate[];
  /** By size. */
  readonly digits: readonly (readonly number[])[];
}

function imagesUnder(symmetry: Symmetry, rules: DiskRules, sizes: SizeDigits[], pairs: number[]): Images {
  const mapPair = (pair: number): number =>
    range(rules.pegs).reduce((image, peg) => image | (((pair >> peg) & 1) << mapPeg(symmetry, peg)), 0);
  return {
    symmetry,
    gates: pairs.map((pair) => pairs.indexOf(mapPair(pair))),
    digits: sizes.map((size) => size.placements.map((each) => size.digitOf(mapState(rules, symmetry, each)) as number)),
  };
}

function stepsOf(size: SizeDigits, pairs: readonly number[]): Pick<Gates, 'steps' | 'sources'> {
  const steps = size.steps.flatMap((from) => pairs.map((pair) => from.filter(({ pegs }) => pegs === pair)));
  const sources = size.used.map((): Slot[] => []);
  for (const [slot, from] of steps.entries()) for (const { digit } of from) sources[digit].push(slot);
  return { steps, sources };
}

function mirrorsOf(group: readonly Images[], size: number): Pick<Gates, 'mirrors' | 'folds'> {
  const placeOf = (wanted: Symmetry): number => group.findIndex(({ symmetry }) => symmetry === wanted);
  const mirrors = group.map(({ symmetry, gates, digits }) => ({
    digits: digits[size],
    gates: [...gates, gates.length],
    after: group.map((inner) => placeOf(compose(symmetry, inner.symmetry))),
    inverse: placeOf(invert(symmetry)),
  }));
  const folds = mirrors[0].gates.map((gate) => {
    const images = mirrors.map(({ gates }) => gates[gate]);
    return images.indexOf(Math.min(...images));
  });
  return { mirrors, folds };
}
