// Counts a graph without listing it. The moves of a state depend only on its *profile*: for balls, which pegs
// are empty and which are full; for disks, the order and the colours of the top ones. A profile is kept as
// a small stand-in state with the same legal moves, and there are few of them however large the puzzle is.
import { pastLimit } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import { factorial, range } from '../../base/lists.js';
import { ALLOWANCE, pastEffort } from '../../math/graph/effort.js';
import { type BallRules, type DiskRules, type Rules, reversed, shapesOf } from '../../model/rules.js';
import { legalMoves, obstacle, type State } from '../../model/state.js';
import { isComplete } from '../../model/traits.js';
import { twoWay } from './two-way.js';

/** The number of vertices of each degree that occurs. */
export type Degrees = Record<number, bigint>;

export interface Census {
  readonly vertices: bigint;
  readonly edges: bigint;
  readonly arcs: bigint;
  readonly degrees: Degrees;
  readonly outDegrees: Degrees;
  readonly inDegrees: Degrees;
}

type Profile = readonly [standIn: State, states: bigint];

const MAX_PROFILES = 250_000;

export async function takeCensus(rules: Rules, effort: number, job: Job): Promise<Census> {
  const profiles = rules.kind === 'balls' ? await ballProfiles(rules, job) : await diskProfiles(rules, effort, job);
  const degreesUnder = async (variant: Rules): Promise<Degrees> => {
    const degrees: Degrees = {};
    for (const [i, [standIn, states]] of profiles.entries()) {
      const degree = legalMoves(variant, standIn).length;
      if (states > 0n) degrees[degree] = (degrees[degree] ?? 0n) + states;
      if (i % 256 === 0) await job.pace();
    }
    return degrees;
  };
  const total = (degrees: Degrees): bigint =>
    Object.entries(degrees).reduce((ends, [degree, count]) => ends + BigInt(degree) * count, 0n);
  const [degrees, outDegrees] = [await degreesUnder(twoWay(rules)), await degreesUnder(rules)];
  return {
    vertices: Object.values(degrees).reduce((a, b) => a + b, 0n),
    edges: total(degrees) / 2n,
    arcs: total(outDegrees),
    degrees,
    outDegrees,
    inDegrees: await degreesUnder(reversed(rules)),
  };
}

/** Peg by peg, it counts the ways in which each pattern of empty, open and full pegs holds each number of balls. */
async function ballProfiles({ n, heights }: BallRules, job: Job): Promise<Profile[]> {
  let patterns: [State, bigint[]][] = [[[], range(n + 1).map((balls) => BigInt(balls === 0))]];
  for (const height of heights) {
    const loads = [
      [0, 0],
      [1, height - 1],
      [height, height],
    ];
    const grown: typeof patterns = [];
    for (const [standIn, ways] of patterns) {
      for (const [least, most] of loads) {
        const more = ways.map((_, balls) =>
          ways.slice(Math.max(0, balls - most), Math.max(0, balls - least + 1)).reduce((a, b) => a + b, 0n),
        );
        if (more.some(Boolean)) grown.push([[...standIn, range(least)], more]);
      }
      await job.pace();
    }
    patterns = grown;
  }
  const orders = factorial(n);
  return patterns.map(([standIn, ways]) => [standIn, ways[n] * orders]);
}

/** The size of each peg's top disk, where the smallest so far is 0; or `BARE`. */
type Tops = readonly number[];

const BARE = -1;

/** Adds the sizes one by one from the largest, and counts the states that end in each profile. */
async function diskProfiles(rules: DiskRules, effort: number, job: Job): Promise<Profile[]> {
  const placings = shapesOf(Array(rules.pegs).fill(rules.looks), rules.looks);
  const profiles: Tops[] = [];
  const numbers = new Map<string, number>();
  const numberOf = (tops: Tops): number => {
    const key = tops.join();
    const number = numbers.get(key) ?? profiles.push(tops) - 1;
    if (number === MAX_PROFILES) throw pastLimit(`the top disks can lie in over ${MAX_PROFILES} ways`);
    numbers.set(key, number);
    return number;
  };
  numberOf(Array(rules.pegs).fill(BARE));

  const successors: number[][] = [];
  let counts = [1n];
  let work = 0;
  for (let size = 0; size < rules.n; size++) {
    const next = counts.map(() => 0n);
    for (const [number, count] of counts.entries()) {
      successors[number] ??= placings.flatMap((placing) => withSmaller(rules, profiles[number], placing)).map(numberOf);
      for (const successor of successors[number]) next[successor] = (next[successor] ?? 0n) + count;
      // Additions slow down as the counts grow long.
      work += successors[number].length * (1 + size / 2000);
      if (number % 64 === 0) await job.pace();
    }
    if (work > ALLOWANCE.census * effort) throw pastEffort('counting the states takes too long');
    counts = next;
  }
  const orders = factorial(rules.looks) ** BigInt(rules.n);
  const standIn = (tops: Tops): State => tops.map((top) => (top === BARE ? [] : [top * rules.looks]));
  return counts.map((count, number) => [standIn(profiles[number]), count * orders]);
}

/** The profile, if it is legal, once each peg has taken its share in `placing` of a new smallest size. */
function withSmaller(rules: DiskRules, tops: Tops, placing: readonly number[]): Tops[] {
  const blocked = (top: number, peg: number): boolean =>
    placing[peg] > 0 && top !== BARE && obstacle(rules, 0, peg, 1, (top + 1) * rules.looks) !== null;
  if (tops.some(blocked)) return [];
  const sizes = tops.map((top, peg) => (placing[peg] > 0 ? 0 : top === BARE ? BARE : top + 1));
  // Close the gaps between the sizes as far as that changes no colour.
  const sorted = sizes.toSorted((a, b) => a - b);
  const gaps = sorted.map((size, i) => (size > 0 ? Math.max(0, size - sorted[i - 1] - 1) : 0));
  const slack = (size: number): number =>
    gaps.reduce((total, gap, i) => (sorted[i] <= size ? total + gap - (gap % rules.sizes.length) : total), 0);
  // Where all moves are allowed it does not matter which peg is which.
  return [(isComplete(rules) ? sorted : sizes).map((size) => size - slack(size))];
}
