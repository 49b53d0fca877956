// Lower bounds on the moves that the smaller disks of a plain tower need before the largest can move.
//
// A move shifts one disk, and fewer disks are never harder to clear. So the disks are split into groups, and the
// moves that each group would need alone add up. From the largest disk down:
//
//   | largest | high digits | middle digits | low digits | bits |
//   |              a shard's key          |   a tile's number   |     or the tile may reach into the high digits
//
// The high digits and the bits make one group, whose bound is the least over the bits. The other groups are exact.
import { range } from '../../../base/lists.js';
import type { DiskRules } from '../../../model/rules.js';
import type { Symmetry } from '../../../model/symmetry.js';
import { Role } from '../batches/batch.js';
import type { AddInput } from '../batches/dispatch.js';
import type { Runtime } from '../runtime.js';
import { DiskSpace } from '../space/disk-space.js';
import { choosePlan } from '../space/plan.js';
import type { Extent } from '../storage/slabs.js';
import { type Clearing, exactBounds, tileBounds } from './clearing.js';
import { boundDisks, exactDisks } from './sizes.js';

const leastOf = (bounds: Uint8Array): number => bounds.reduce((a, b) => Math.min(a, b));

/** The bounds of a group, for the digits of a key from `from` to `to`, and then for `inTile` digits of a tile. */
interface Group {
  readonly from: number;
  readonly to: number;
  readonly inTile: number;
}

export class Bounds {
  private constructor(
    private readonly pegs: number,
    private readonly source: number,
    /** The most moves before the largest disk's. */
    private readonly limit: number,
    /** The key's digits up to `from` name one of the smaller sweep's shards. */
    private readonly high: Group & { readonly shards: Map<string, { bounds: Uint8Array; extent: Extent | null }> },
    private readonly middles: readonly (Group & { readonly bounds: Uint8Array })[],
    /** A run of bounds for each value of its digits in the key. */
    private readonly low: Group & { readonly runs: readonly { least: number; extent: Extent | null }[] },
  ) {}

  static async build(
    space: DiskSpace,
    group: readonly Symmetry[],
    source: number,
    limit: number,
    runtime: Runtime,
  ): Promise<Bounds> {
    const { rules, bitDigits, tileDigits } = space.plan;
    const { slabs, tuning } = runtime;
    const clearing: Clearing = { source, group, runtime };
    const smaller = (n: number): DiskRules => ({ ...rules, n });
    const keyLength = rules.n - bitDigits - tileDigits;
    const disks = Math.max(bitDigits, boundDisks(space, group.length, runtime));
    const highEnd = 1 + disks - bitDigits;
    const highInTile = Math.max(0, highEnd - keyLength);

    const lowInTile = tileDigits - highInTile;
    const mostExact = Math.max(1, lowInTile, exactDisks(rules, disks, tuning));
    const lowFrom = Math.min(keyLength, Math.max(highEnd, keyLength + lowInTile - mostExact));
    const middles = [];
    for (let from = highEnd; from < lowFrom; from += mostExact) {
      const to = Math.min(lowFrom, from + mostExact);
      middles.push({ from, to, inTile: 0, bounds: await exactBounds(smaller(to - from), clearing) });
    }
    const lows = await exactBounds(smaller(keyLength - lowFrom + lowInTile), clearing);

    // The smaller sweep has the same bits, and shards whose keys start those of this search.
    const chosen = choosePlan(smaller(disks), group.length, tuning);
    const ownTileDigits = Math.min(disks - bitDigits, Math.max(chosen.tileDigits, highInTile));
    const highs = await tileBounds(
      new DiskSpace({ ...chosen, rules: smaller(disks), bitDigits, tileDigits: ownTileDigits }),
      clearing,
    );

    // These are written together, so that they pin few slabs.
    const length = rules.pegs ** lowInTile;
    const runs = range(lows.length / length)
      .map((run) => lows.subarray(run * length, (run + 1) * length))
      .map((bounds) => ({ least: leastOf(bounds), extent: slabs.write(bounds) }));
    runtime.ledger.charge(-lows.length);
    const shards = new Map(
      Array.from(highs, ([key, bounds]) => [key, { bounds, extent: highInTile ? slabs.write(bounds) : null }]),
    );
    const high = { from: highEnd - ownTileDigits, to: Math.min(highEnd, keyLength), inTile: highInTile, shards };
    return new Bounds(rules.pegs, source, limit, high, middles, {
      from: lowFrom,
      to: keyLength,
      inTile: lowInTile,
      runs,
    });
  }

  /** The last depth at which some state of a folded shard can be on a solution within the limit. */
  readonly lastDepth = (key: string): number => {
    if (this.#hasMoved(key)) return this.limit + 1;
    const { high, low } = this;
    const start = this.#start(key, high);
    const highs = high.inTile
      ? leastOf(this.#highShard(key).bounds.subarray(start, start + this.pegs ** high.inTile))
      : 0;
    return this.slack(key, 0) - highs - low.runs[this.#number(key, low)].least;
  };

  /** The moves to spare at this depth, before the bounds that differ from tile to tile. */
  slack(key: string, depth: number): number {
    if (this.#hasMoved(key)) return 0;
    let slack = this.limit - depth;
    if (!this.high.inTile) slack -= this.#highShard(key).bounds[this.#start(key, this.high)];
    for (const middle of this.middles) slack -= middle.bounds[this.#number(key, middle)];
    return slack;
  }

  /** Gives an update of this shard those bounds. */
  addInputs(key: string, add: AddInput): void {
    if (this.#hasMoved(key)) return;
    if (this.high.inTile) add(Role.highBounds, this.#highShard(key).extent, this.#start(key, this.high));
    add(Role.lowBounds, this.low.runs[this.#number(key, this.low)].extent);
  }

  #hasMoved(key: string): boolean {
    return key.charCodeAt(0) !== this.source;
  }

  /** The largest disk lies on the source, which every symmetry keeps. So the rest of a folded key is folded too. */
  #highShard(key: string): { bounds: Uint8Array; extent: Extent | null } {
    return this.high.shards.get(key.slice(1, this.high.from)) as { bounds: Uint8Array; extent: Extent | null };
  }

  #number(key: string, { from, to }: Group): number {
    let number = 0;
    for (let at = from; at < to; at++) number = number * this.pegs + key.charCodeAt(at);
    return number;
  }

  #start(key: string, group: Group): number {
    return this.#number(key, group) * this.pegs ** group.inTile;
  }
}
