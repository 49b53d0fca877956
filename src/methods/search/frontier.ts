import type { State } from '../../model/state.js';
import { mapState, type Symmetry } from '../../model/symmetry.js';
import { Role } from './batches/batch.js';
import { type AddInput, dispatch, type History, type Part } from './batches/dispatch.js';
import { finishedNote } from './batches/update.js';
import type { Bounds } from './bounds/bounds.js';
import type { Folding } from './folding.js';
import { countStates, listHolds, type ShardCopy, type ShardList, subtracter } from './lists.js';
import type { Runtime } from './runtime.js';
import { type Shard, Shards } from './shards.js';
import { remembers, type Space } from './space/space.js';
import type { Extent } from './storage/slabs.js';
import { SLAB_BYTES } from './storage/store.js';

export type Layer = Map<Shard, Part>;

/** What a kept part takes on the JavaScript heap. */
export const PART_BYTES = 250;
const SOURCES_PER_TURN = 256;

interface Order {
  readonly shard: Shard;
  bytes: number;
  /** Runs of three: a neighbour's border, its link, and the symmetry on the way. */
  readonly pulls: (Extent | number)[];
}

export const bytesOf = (part: Part | undefined): number => (part?.interior?.length ?? 0) + (part?.border?.length ?? 0);

export function addPart(add: AddInput, role: Role, part: Part | undefined, symmetry?: Symmetry): void {
  if (!part) return;
  add(role, part.interior, 0, symmetry);
  add(role, part.border, 0, symmetry);
}

/**
 * A breadth-first search over shards, a layer at a time.
 *
 * Where every move can be undone, a layer leads back only into itself and the one before, so those two are all
 * that is kept. With one-way moves each shard remembers all that it has seen. And where tiles fill (`Plan.fills`),
 * a layer's lists also hold some earlier states, and each shard remembers which of its tiles are full.
 */
export class Frontier {
  depth = 0;
  /** Whether the last `advance` found nothing to go on from. */
  exhausted = false;
  /** By depth: the last two, or all of them if `keepsLayers`. */
  readonly layers = new Map<number, Layer>();
  readonly histories = new Map<Shard, History>();
  readonly shards: Shards;
  readonly #remembers: boolean;
  #rememberedBytes = 0;
  #bytesSinceRewrite = 0;
  #cache = { layer: undefined as Layer | undefined, lists: new Map<Shard, Uint8Array[]>() };

  constructor(
    readonly space: Space,
    readonly folding: Folding,
    private readonly runtime: Runtime,
    private readonly keepsLayers = false,
    readonly bounds: Bounds | null = null,
  ) {
    this.shards = new Shards(space, folding, runtime.ledger, bounds?.lastDepth);
    this.#remembers = remembers(space.plan);
  }

  layerAt(depth: number): Layer {
    return this.layers.get(depth) ?? new Map();
  }

  /** Starts from these shards at this depth. Those that are images of others are left out. */
  load(depth: number, copies: Iterable<ShardCopy>): void {
    const { slabs } = this.runtime;
    const [layer, earlier]: Layer[] = [new Map(), new Map()];
    for (const { key, layer: records, seen } of copies) {
      if (this.folding.fold(key).key !== key) continue;
      const shard = this.shards.reach(key);
      if (seen === 'all') {
        this.remember(shard, { seen: null, finished: null });
        continue;
      }
      const { fills } = this.space.plan;
      const border = slabs.write(fills ? seen : records);
      if (border) layer.set(shard, { interior: null, border, links: -1 });
      if (!this.#remembers) earlier.set(shard, { interior: slabs.write(seen), border: null, links: 0 });
      else {
        const finished = slabs.write(finishedNote(this.space, fills ? countStates(this.space, seen) : 0));
        this.remember(shard, { seen: fills ? null : slabs.write(seen), finished });
      }
    }
    this.depth = depth;
    this.layers.set(depth - 1, earlier).set(depth, layer);
  }

  /** Finds the next layer, and returns its size. */
  async advance(): Promise<bigint> {
    const [layer, earlier, next] = [this.layerAt(this.depth), this.layerAt(this.depth - 1), new Map<Shard, Part>()];
    const statesByWeight = new Map<number, number>();
    const orders = await this.#plan(layer);
    const { bounds } = this;
    let found = false;
    await dispatch<Order>(
      {
        space: this.space,
        remembers: this.#remembers,
        orders,
        inputs: ({ shard, pulls }, add) => {
          addPart(add, Role.expand, layer.get(shard));
          for (let i = 0; i < pulls.length; i += 3) {
            add(Role.pull, pulls[i] as Extent, pulls[i + 1] as number, pulls[i + 2] as Symmetry);
          }
          bounds?.addInputs(shard.key, add);
          if (!this.#remembers) return addPart(add, Role.seen, earlier.get(shard));
          add(Role.seen, this.histories.get(shard)?.seen ?? null);
          add(Role.finished, this.histories.get(shard)?.finished ?? null);
        },
        slack: ({ shard }) => bounds?.slack(shard.key, this.depth + 1) ?? 0,
        accept: ({ shard }, states, part, history) => {
          if (bytesOf(part) > 0) next.set(shard, part);
          statesByWeight.set(shard.weight, (statesByWeight.get(shard.weight) ?? 0) + states);
          if (this.#remembers) this.remember(shard, history);
          // Nothing else reads it, and releasing it now lets the next layer grow into its slabs.
          found ||= states !== 0;
          if (found && !this.keepsLayers) this.#release(earlier, shard);
        },
      },
      this.runtime,
    );
    // Bounds may drop all that was found. And after a checkpoint made with other bounds, only the lists can be trusted.
    this.exhausted = bounds ? next.size === 0 : !found;
    // An exhausted search keeps both layers, for `newest`.
    if (this.keepsLayers) this.shards.charge((next.size + 1) * PART_BYTES);
    else if (!this.exhausted) {
      this.release(earlier);
      this.layers.delete(this.depth - 1);
    }
    this.layers.set(++this.depth, next);
    if (bounds) for (const shard of this.shards.expire(this.depth, !this.keepsLayers)) this.#forget(shard);
    let size = 0n;
    for (const [weight, states] of statesByWeight) size += BigInt(weight) * BigInt(states);
    return size;
  }

  /** True for a state at this depth, and false for one farther away. The layer must be sorted: not one that was loaded. */
  holds(depth: number, state: State): boolean {
    const layer = this.layerAt(depth);
    const place = this.space.locate(state);
    const { key, symmetries } = this.folding.fold(place.shard);
    const shard = this.shards.find(key);
    if (!shard || !layer.has(shard)) return false;
    const folded =
      key === place.shard ? place : this.space.locate(mapState(this.space.plan.rules, symmetries[0], state));
    return this.lists(layer, shard).some((list) => listHolds(this.space, list, folded));
  }

  /** A shard's two lists. Those of one layer are kept, as a walk back through the layers asks for them often. */
  lists(layer: Layer, shard: Shard): Uint8Array[] {
    if (this.#cache.layer !== layer || this.#cache.lists.size > 256) this.#cache = { layer, lists: new Map() };
    const part = layer.get(shard) as Part;
    const lists =
      this.#cache.lists.get(shard) ?? [part.interior, part.border].map((each) => this.runtime.slabs.read(each));
    this.#cache.lists.set(shard, lists);
    return lists;
  }

  /** A part's two lists as one. */
  read(part: Part | undefined): Uint8Array {
    return this.runtime.slabs.read(part?.interior ?? null, part?.border ?? null);
  }

  /** The states at exactly this depth, which `advance` must have found, in the order of the shards' keys. */
  *newest(depth: number): Generator<ShardList> {
    const subtract = this.space.plan.fills && subtracter(this.space);
    for (const [shard, part] of [...this.layerAt(depth)].sort(([a], [b]) => (a.key < b.key ? -1 : 1))) {
      const layer = this.read(part);
      if (subtract) subtract(layer, this.read(this.layerAt(depth - 1).get(shard)));
      yield { key: shard.key, layer };
    }
  }

  /** Gives back all that it holds, for a search that goes on without it. */
  close(): void {
    for (const layer of this.layers.values()) this.release(layer);
    for (const shard of this.histories.keys()) this.#forget(shard);
    this.shards.close();
  }

  release(layer: Layer): void {
    for (const shard of layer.keys()) this.#release(layer, shard);
  }

  remember(shard: Shard, history: History): void {
    const old = this.histories.get(shard);
    this.runtime.slabs.release(old?.seen ?? null);
    this.runtime.slabs.release(old?.finished ?? null);
    this.histories.set(shard, history);
    this.#rememberedBytes += rememberedBytes(history) - rememberedBytes(old);
    this.#bytesSinceRewrite += rememberedBytes(history);
  }

  #forget(shard: Shard): void {
    if (!this.histories.has(shard)) return;
    this.remember(shard, { seen: null, finished: null });
    this.histories.delete(shard);
  }

  /** The shards to update: those of the layer, and those that it leads to. */
  async #plan(layer: Layer): Promise<Order[]> {
    const orders = new Map<Shard, Order>();
    const sources = layer.entries();
    while (this.#feedSome(sources, orders)) await this.runtime.job.pace();
    // An idle shard's history pins a slab that is otherwise dead. Updating the shard moves it to a fresh one.
    if (this.#bytesSinceRewrite > 3 * this.#rememberedBytes + 4 * SLAB_BYTES) {
      for (const [shard, history] of this.histories)
        if (!isFinished(history) && shard.lastDepth > this.depth) this.#orderFor(shard, orders);
      this.#bytesSinceRewrite = 0;
    }
    return [...orders.values()].sort((a, b) => a.shard.rank - b.shard.rank);
  }

  /** Tells the neighbours of some sources to read their borders. Returns whether there may be more. */
  #feedSome(sources: Iterator<[Shard, Part]>, orders: Map<Shard, Order>): boolean {
    for (let count = 0; count < SOURCES_PER_TURN; count++) {
      const source = sources.next();
      if (source.done) return false;
      this.#feed(source.value[0], source.value[1], orders);
    }
    return true;
  }

  #feed(source: Shard, { border, links }: Part, orders: Map<Shard, Order>): void {
    if (source.lastDepth > this.depth) this.#orderFor(source, orders);
    if (!border) return;
    this.shards.explore(source, links, this.depth + 1);
    for (let i = 0, { edges } = source; i < edges.length; i += 3) {
      const link = edges[i] as number;
      const target = edges[i + 1] as Shard;
      if (!(links & (1 << link)) || target.lastDepth <= this.depth || isFinished(this.histories.get(target))) continue;
      const order = this.#orderFor(target, orders);
      order.pulls.push(border, link, edges[i + 2] as Symmetry);
      order.bytes += border.length >> 1;
    }
  }

  #orderFor(shard: Shard, orders: Map<Shard, Order>): Order {
    let order = orders.get(shard);
    if (!order) {
      const past = this.#remembers
        ? rememberedBytes(this.histories.get(shard))
        : bytesOf(this.layerAt(this.depth - 1).get(shard));
      order = { shard, bytes: bytesOf(this.layerAt(this.depth).get(shard)) + past, pulls: [] };
      orders.set(shard, order);
    }
    return order;
  }

  #release(layer: Layer, shard: Shard): void {
    const part = layer.get(shard);
    if (!part) return;
    this.runtime.slabs.release(part.interior);
    this.runtime.slabs.release(part.border);
    layer.delete(shard);
  }
}

const isFinished = (history: History | undefined): boolean =>
  history !== undefined && !history.seen && !history.finished;

const rememberedBytes = (history: History | undefined): number =>
  (history?.seen?.length ?? 0) + (history?.finished?.length ?? 0);
