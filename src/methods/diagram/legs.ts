// A shortest way, as legs within legs. The diagram spreads from the goal under the rules run backwards, so to follow
// its arrivals back to their outset is to play forwards.
import type { Job } from '../../base/job.js';
import { type Move, reverseOf } from '../../model/move.js';
import { type Arrival, type Closure, OUTSET } from './closures.js';
import type { Diagram } from './diagram.js';
import type { Level } from './level.js';
import { Halt } from './meter.js';
import { digitsOf, distanceTo, type Word } from './words.js';

/** A journey of the disks up to one size. */
export interface Leg {
  /** While the largest lie at each of these digits in turn, the smaller disks make the leg of the same place. */
  readonly digits: readonly number[];
  readonly parts: readonly Leg[];
  /** The moves of the largest, between the parts. */
  readonly moves: readonly Move[];
  readonly length: bigint;
  readonly end: Word;
  /** All its moves, if they are few. */
  readonly block: Uint8Array | null;
}

const MAX_BLOCK = 512n;
const BATCH_LENGTH = 1 << 16;
const BYTES_PER_LEG = 700;

export class Legs {
  readonly #known = new Map<Word, Map<Closure, Leg>>();
  readonly #none: Leg;

  constructor(private readonly diagram: Diagram) {
    this.#none = { digits: [], parts: [], moves: [], length: 0n, end: diagram.words.none, block: new Uint8Array() };
  }

  /** The way from a word that the closure reaches, to a state at which the closure set out. It may halt. */
  from(level: Level, closure: Closure, start: Word): Leg {
    if (level.size < 0) return this.#none;
    const known = this.#known.get(start) ?? new Map<Closure, Leg>();
    if (known.has(closure)) return known.get(closure) as Leg;
    const { meter, words } = this.diagram;
    if (meter.halts(level.size)) throw new Halt(level.size, () => this.from(level, closure, start));
    const { closures, gates } = level;
    const [digits, parts, moves]: [number[], Leg[], Move[]] = [[], [], []];
    for (let word = start; ; ) {
      const arrival = bestArrival(level, closure, word);
      const part = this.from(level.below, closures.inner(arrival), word.rest);
      digits.push(word.digit);
      parts.push(part);
      const source = closures.source(arrival);
      if (source === OUTSET) break;
      moves.push(reverseOf(gates.steps[source].find(({ digit }) => digit === word.digit)?.move as Move));
      word = words.join(Math.floor(source / gates.count), part.end);
    }
    const length = parts.reduce((all, part) => all + part.length, BigInt(moves.length));
    const end = words.join(digits[digits.length - 1], parts[parts.length - 1].end);
    const block = length <= MAX_BLOCK ? blockOf(parts, moves, Number(length)) : null;
    meter.keep(BYTES_PER_LEG + 24 * parts.length + (block?.length ?? level.size));
    const leg = { digits, parts, moves, length, end, block };
    this.#known.set(start, known.set(closure, leg));
    return leg;
  }
}

function bestArrival(level: Level, closure: Closure, word: Word): Arrival {
  const { closures, below, common } = level;
  const distance = distanceTo(level, closure, word);
  const fits = (arrival: Arrival): boolean =>
    !common.weights.less(distance, closures.weight(arrival)) &&
    common.weights.add(closures.weight(arrival), distanceTo(below, closures.inner(arrival), word.rest)) === distance;
  return closures.arrivals(closure, word.digit).find(fits) as Arrival;
}

function blockOf(parts: readonly Leg[], moves: readonly Move[], length: number): Uint8Array {
  if (moves.length === 0) return parts[0].block as Uint8Array;
  const block = new Uint8Array(length);
  let at = 0;
  for (const [i, part] of parts.entries()) {
    block.set(part.block as Uint8Array, at);
    at += Number(part.length);
    if (i < moves.length) block[at++] = moves[i];
  }
  return block;
}

/** The moves of a leg, in batches that share a buffer. */
export async function* movesOf(leg: Leg, job: Job): AsyncGenerator<Uint8Array> {
  const batch = new Uint8Array(leg.length < BATCH_LENGTH ? Number(leg.length) : BATCH_LENGTH);
  const pending: (Leg | Move)[] = [leg];
  let length = 0;
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === 'number') batch[length++] = next;
    else if (next.block) {
      batch.set(next.block, length);
      length += next.block.length;
    } else {
      for (let i = next.moves.length; i > 0; i--) pending.push(next.parts[i], next.moves[i - 1]);
      pending.push(next.parts[0]);
    }
    if (length + Number(MAX_BLOCK) <= BATCH_LENGTH) continue;
    yield batch.subarray(0, length);
    length = 0;
    await job.pace();
  }
  if (length > 0) yield batch.subarray(0, length);
}

/** Move `k` of a leg of n sizes, from 1, and the digits after it. */
export function stepOf(whole: Leg, n: number, k: bigint): { move: Move; digits: number[] } {
  const larger: number[] = [];
  for (let leg = whole, left = k; ; ) {
    let i = 0;
    for (; left > leg.parts[i].length + 1n; i++) left -= leg.parts[i].length + 1n;
    if (left > leg.parts[i].length) {
      const smaller = digitsOf(leg.parts[i].end, n - larger.length - 1);
      return { move: leg.moves[i], digits: [...smaller, leg.digits[i + 1], ...larger.reverse()] };
    }
    larger.push(leg.digits[i]);
    leg = leg.parts[i];
  }
}
