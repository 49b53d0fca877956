import type { History } from './batches/dispatch.js';
import type { Folded, Folding } from './folding.js';
import type { Ledger } from './ledger.js';
import type { Space } from './space/space.js';

/** A shard that a search has reached. It stands for all of its images under the search's symmetries. */
export interface Shard {
  readonly key: string;
  /** Shards are updated in this order, layer after layer, so that a slab's lists are all released together. */
  readonly rank: number;
  /** The number of its images. */
  readonly weight: number;
  /** Past this depth, the bounds rule out all of its states. */
  readonly lastDepth: number;
  /** The ways out found so far, as runs of three: link, the shard that it feeds, and the symmetry on the way. */
  edges: (number | Shard)[];
  /** Bit (link mod 32) for the links that `edges` covers. */
  explored: number;
  /** A bit for each link in that some shard's edge covers, in two halves. Only symmetry could cover one twice. */
  fedLow: number;
  fedHigh: number;
  history: History | undefined;
  /** Its place among the updates of the last layer that had one for it. */
  queued: number;
}

export const byKey = (a: { key: string }, b: { key: string }): number => (a.key < b.key ? -1 : 1);

/** What a shard's bookkeeping takes on the JavaScript heap, as measured: once, and for each edge. */
const SHARD_BYTES = 400;
const EDGE_BYTES = 64;
/** Each half stays a small integer. */
const HALF_LINKS = 28;
const NO_LAST_DEPTH = 2 ** 30 - 1;

/** The shards of one search, and the edges between them. Both are made only when the search gets there. */
export class Shards {
  readonly #byKey = new Map<string, Shard>();
  readonly #byLastDepth = new Map<number, Shard[]>();
  #made = 0;
  #bytes = 0;

  constructor(
    private readonly space: Space,
    private readonly folding: Folding,
    private readonly ledger: Ledger,
    private readonly lastDepthOf: (key: string) => number = () => NO_LAST_DEPTH,
  ) {}

  all(): Iterable<Shard> {
    return this.#byKey.values();
  }

  /** `key` must be folded. */
  find(key: string): Shard | undefined {
    return this.#byKey.get(key);
  }

  /** The shard that stands for `key`. */
  reach(key: string): Shard {
    return this.#reach(this.folding.fold(key), Number.NEGATIVE_INFINITY) as Shard;
  }

  /** Makes sure that the shard's edges cover these links, but for those to shards that are ruled out at this depth. */
  explore(source: Shard, links: number, depth: number): void {
    const fresh = links & ~source.explored;
    if (fresh === 0) return;
    source.explored |= fresh;
    const edges: Shard['edges'] = [];
    for (let link = 0; link < this.space.links; link++) {
      const key = fresh & (1 << link) ? this.space.follow(source.key, link) : null;
      if (key === null) continue;
      const folded = this.folding.fold(key);
      const target = this.#reach(folded, depth);
      if (!target) continue;
      // Each symmetry shows the source as another neighbour of the target, unless it comes in by the same link.
      for (const symmetry of folded.symmetries) {
        if (this.folding.group.length === 1 || feeds(target, this.folding.mapLink(symmetry, link))) {
          edges.push(link, target, symmetry);
        }
      }
    }
    source.edges = source.edges.concat(edges);
    this.charge((edges.length / 3) * EDGE_BYTES);
  }

  /** Returns the shards whose last depth is before this one, once each, and drops their edges. */
  expire(depth: number, forgets: boolean): Shard[] {
    const depths = [...this.#byLastDepth.keys()].filter((last) => last < depth);
    const expired = depths.flatMap((last) => this.#byLastDepth.get(last) ?? []);
    for (const last of depths) this.#byLastDepth.delete(last);
    for (const shard of expired) {
      this.charge((-shard.edges.length / 3) * EDGE_BYTES - (forgets ? SHARD_BYTES + shard.key.length : 0));
      shard.edges = [];
      if (forgets) this.#byKey.delete(shard.key);
    }
    return expired;
  }

  /** Counts bookkeeping on the heap against the search's limits, until `close`. */
  charge(bytes: number): void {
    this.#bytes += bytes;
    this.ledger.chargeHeap(bytes, "the search's lists of shards");
  }

  close(): void {
    this.charge(-this.#bytes);
  }

  #reach({ key, symmetries }: Folded, depth: number): Shard | undefined {
    const known = this.#byKey.get(key);
    const lastDepth = known?.lastDepth ?? this.lastDepthOf(key);
    if (lastDepth < depth) return undefined;
    if (known) return known;
    const weight = this.folding.group.length / symmetries.length;
    const shard = {
      key,
      rank: this.#made++,
      weight,
      lastDepth,
      edges: [],
      explored: 0,
      fedLow: 0,
      fedHigh: 0,
      history: undefined,
      queued: 0,
    };
    this.#byKey.set(key, shard);
    if (lastDepth < NO_LAST_DEPTH && !this.#byLastDepth.get(lastDepth)?.push(shard)) {
      this.#byLastDepth.set(lastDepth, [shard]);
    }
    this.charge(SHARD_BYTES + key.length);
    return shard;
  }
}

/** Notes that an edge comes in by this link. False if one did already. */
function feeds(target: Shard, link: number): boolean {
  const [half, bit] = [link < HALF_LINKS ? 'fedLow' : 'fedHigh', 1 << (link % HALF_LINKS)] as const;
  if (target[half] & bit) return false;
  target[half] |= bit;
  return true;
}
