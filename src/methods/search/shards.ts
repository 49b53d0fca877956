import { pastLimit } from '../../base/errors.js';
import type { Symmetry } from '../../model/symmetry.js';
import type { Folding } from './folding.js';
import type { Space } from './space/space.js';
import type { Store } from './storage/store.js';

/** A shard that a search has reached. It stands for all of its images under the search's symmetries. */
export interface Shard {
  readonly key: string;
  /** Shards are stepped in this order, layer after layer, so that a slab's lists are all released together. */
  readonly rank: number;
  /** The number of its images. */
  readonly weight: number;
  /** The ways out found so far, as runs of three: link, the shard that it feeds, and the symmetry on the way. */
  edges: (number | Shard)[];
  /** Bit (link mod 32) for the links that `edges` covers. */
  explored: number;
  /** Bit `link` for each way in that some shard's edge covers. Only a search with symmetry could cover one twice. */
  fed: bigint;
}

/** What a shard's bookkeeping takes on the JavaScript heap, as measured: once, and for each edge. */
const SHARD_BYTES = 400;
const EDGE_BYTES = 64;
const CHARGE_BYTES = 2 ** 20;

/** The shards of one search, and the edges between them. Both are made only when the search gets there. */
export class Shards {
  readonly #byKey = new Map<string, Shard>();
  #bytes = 0;
  #charged = 0;

  constructor(
    private readonly space: Space,
    readonly folding: Folding,
    private readonly store: Store,
    /** The most that the heap may be asked for. */
    private readonly heapBytes: number,
  ) {}

  /** `key` must be folded. */
  find(key: string): Shard | undefined {
    return this.#byKey.get(key);
  }

  /** The shard that stands for `key`, and every symmetry that takes `key` there. */
  reach(key: string): { shard: Shard; symmetries: readonly Symmetry[] } {
    const { key: folded, symmetries } = this.folding.fold(key);
    let shard = this.#byKey.get(folded);
    if (!shard) {
      const weight = this.folding.group.length / symmetries.length;
      shard = { key: folded, rank: this.#byKey.size, weight, edges: [], explored: 0, fed: 0n };
      this.#byKey.set(folded, shard);
      this.charge(SHARD_BYTES + key.length);
    }
    return { shard, symmetries };
  }

  /** Makes sure that the shard's edges cover these exits. */
  explore(source: Shard, exits: number): void {
    const fresh = exits & ~source.explored;
    if (fresh === 0) return;
    source.explored |= fresh;
    const edges: Shard['edges'] = [];
    for (let link = 0; link < this.space.links; link++) {
      const key = fresh & (1 << link) ? this.space.follow(source.key, link) : null;
      if (key === null) continue;
      const { shard: target, symmetries } = this.reach(key);
      // Each symmetry shows the source as another neighbour of the target, unless it comes in by the same link.
      for (const symmetry of symmetries) {
        if (this.folding.group.length > 1) {
          const entry = 1n << BigInt(this.space.mapLink(symmetry, link));
          if (target.fed & entry) continue;
          target.fed |= entry;
        }
        edges.push(link, target, symmetry);
      }
    }
    source.edges = source.edges.concat(edges);
    this.charge((edges.length / 3) * EDGE_BYTES);
  }

  /** Counts bookkeeping on the heap against the search's limits. */
  charge(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes - this.#charged < CHARGE_BYTES) return;
    if (this.#bytes > this.heapBytes) {
      throw pastLimit(`the search has reached ${this.#byKey.size} shards, as many as the JavaScript heap can list`);
    }
    this.store.charge(this.#bytes - this.#charged);
    this.#charged = this.#bytes;
  }
}
