// Counts the shortest ways. The arrivals that a closure keeps will not do: it drops those that only tie, and keeps
// one step several times. So each step is taken once more, from the final distances.
import { pastLimit } from '../../base/errors.js';
import { ILLEGAL } from '../../model/digits.js';
import { type Closure, OUTSET } from './closures.js';
import type { Diagram } from './diagram.js';
import type { Slot } from './gates.js';
import type { Level } from './level.js';
import { Halt } from './meter.js';
import { EMPTY, type Node } from './nodes.js';
import { NO_WAY, type Weight } from './weights.js';
import { distanceTo, type Word } from './words.js';

/** By the state at which a closure set out: the number of shortest ways from it to some word. */
export type Ways = Map<Word, bigint>;

/** One product of this size takes some tens of milliseconds. */
const MAX_BITS = 2 ** 22;
const BYTES_PER_WAYS = 300;
const BYTES_PER_COUNT = 80;

interface Entrance {
  readonly source: Slot;
  readonly weight: Weight;
  /** It may halt. */
  inner(): Closure;
}

/** The count of one `Ways`, part done. It outlasts a halt. */
interface Tracing {
  /** The words still to be traced back, with the ways from each onwards. */
  readonly open: Ways;
  readonly found: Ways;
}

export class Counter {
  readonly #tracings = new Map<Word, Map<Closure, Tracing>>();
  #ceiling = 1n << 64n;
  #bits = 64;

  constructor(private readonly diagram: Diagram) {}

  /** The closure must reach the word. It may halt. */
  ways(level: Level, closure: Closure, context: number, word: Word): Ways {
    if (level.size < 0) return new Map([[word, 1n]]);
    const { meter, weights, words } = this.diagram;
    const { open, found } = this.#tracing(closure, word);
    const distance = (each: Word): Weight => distanceTo(level, closure, each);
    while (open.size > 0) {
      if (meter.halts(level.size)) throw new Halt(level.size, () => this.ways(level, closure, context, word));
      // The farthest has all its ways already.
      const last = [...open.keys()].reduce((a, b) => (weights.less(distance(a), distance(b)) ? b : a));
      const above = this.diagram.contexts.above(context, level.size, last.digit);
      const shortest = entrancesTo(level, closure, context, last.digit)
        .filter(({ weight }) => !weights.less(distance(last), weight))
        .filter(
          ({ weight, inner }) => weights.add(weight, distanceTo(level.below, inner(), last.rest)) === distance(last),
        )
        .map(({ source, inner }) => ({ source, ways: this.ways(level.below, inner(), above, last.rest) }));
      const onwards = open.get(last) as bigint;
      meter.work += open.size;
      open.delete(last);
      for (const { source, ways } of shortest) {
        const [into, digit] = source === OUTSET ? [found, last.digit] : [open, Math.floor(source / level.gates.count)];
        for (const [rest, count] of ways) this.#add(into, words.join(digit, rest), count * onwards, into === found);
      }
    }
    return found;
  }

  #tracing(closure: Closure, word: Word): Tracing {
    const known = this.#tracings.get(word) ?? new Map<Closure, Tracing>();
    if (!known.has(closure)) {
      this.diagram.meter.keep(2 * BYTES_PER_WAYS);
      this.#tracings.set(word, known.set(closure, { open: new Map([[word, 1n]]), found: new Map() }));
    }
    return known.get(closure) as Tracing;
  }

  #add(ways: Ways, word: Word, count: bigint, kept: boolean): void {
    while (count >= this.#ceiling) {
      if (this.#bits >= MAX_BITS) throw pastLimit(`there are over 2^${MAX_BITS} optimal solutions, too many to count`);
      this.#bits *= 2;
      this.#ceiling = 1n << BigInt(this.#bits);
    }
    if (kept && !ways.has(word)) this.diagram.meter.keep(BYTES_PER_COUNT + (count >> 64n ? this.#bits / 8 : 0));
    this.diagram.meter.work++;
    ways.set(word, (ways.get(word) ?? 0n) + count);
  }
}

/** Every way for a closure to come to a digit: by setting out there, and by each step that leads there. */
function entrancesTo(level: Level, closure: Closure, context: number, digit: number): Entrance[] {
  const { closures, gates, below, common } = level;
  const above = common.contexts.above(context, level.size, digit);
  if (above === ILLEGAL) return [];
  const outsets = closures
    .arrivals(closure, digit)
    .filter((arrival) => closures.source(arrival) === OUTSET)
    .map((arrival) => ({ source: OUTSET, weight: closures.weight(arrival), inner: () => closures.inner(arrival) }));
  const steps = gates.sources[digit].map((source) => {
    const [node, weight] = finalAt(level, closure, source);
    const inner = (): Closure => below.close(node, source % gates.count, above);
    return { source, weight: common.weights.add(weight, 1), inner };
  });
  return [...outsets, ...steps];
}

/** A closure's distances to the states of a slot. */
function finalAt({ closures, gates, below, common }: Level, closure: Closure, slot: Slot): [Node, Weight] {
  const gate = slot % gates.count;
  let [node, least] = [EMPTY, NO_WAY];
  for (const arrival of closures.arrivals(closure, Math.floor(slot / gates.count))) {
    const inner = closures.inner(arrival);
    const weight = common.weights.add(closures.weight(arrival), below.closures.exitWeight(inner, gate));
    node = below.nodes.lesser(node, least, below.closures.exit(inner, gate), weight);
    least = common.weights.min(least, weight);
  }
  return [node, least];
}
