import type { State } from '../../model/state.js';
import { mapState, type Symmetry } from '../../model/symmetry.js';
import { Role } from './batches/batch.js';
import { type AddInput, dispatch, type Memory, type Part } from './batches/dispatch.js';
import { finishedNote } from './batches/step.js';
import type { Folding } from './folding.js';
import { countStates, listHolds, type ShardImage } from './lists.js';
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
  /** By depth: the last two, or all of them if `keepsLayers`. */
  readonly layers = new Map<number, Layer>();
  readonly memories = new Map<Shard, Memory>();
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
  ) {
    this.shards = new Shards(space, folding, runtime.slabs.store, runtime.heapBytes);
    this.#remembers = remembers(space.plan);
  }

  layerAt(depth: number): Layer {
    return this.layers.get(depth) ?? new Map();
  }

  /** Starts from these shards at this depth. Those that are images of others are left out. */
  load(depth: number, images: Iterable<ShardImage>): void {
    const { slabs } = this.runtime;
    const [layer, earlier]: Layer[] = [new Map(), new Map()];
    for (const { key, layer: records, seen } of images) {
      if (this.folding.fold(key).key !== key) continue;
      const { shard } = this.shards.reach(key);
      if (seen === 'all') {
        this.remember(shard, { seen: null, finished: null });
        continue;
      }
      const { fills } = this.space.plan;
      const border = slabs.write(fills ? seen : records);
      if (border) layer.set(shard, { interior: null, border, exits: -1 });
      if (!this.#remembers) earlier.set(shard, { interior: slabs.write(seen), border: null, exits: 0 });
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
          if (!this.#remembers) return addPart(add, Role.seen, earlier.get(shard));
          add(Role.seen, this.memories.get(shard)?.seen ?? null);
          add(Role.finished, this.memories.get(shard)?.finished ?? null);
        },
        accept: ({ shard }, states, part, memory) => {
          if (bytesOf(part) > 0) next.set(shard, part);
          statesByWeight.set(shard.weight, (statesByWeight.get(shard.weight) ?? 0) + states);
          if (this.#remembers) this.remember(shard, memory);
          // Nothing else reads it, and releasing it now lets the next layer grow into its slabs.
          if (!this.keepsLayers) this.#release(earlier, shard);
        },
      },
      this.runtime,
    );
    if (!this.keepsLayers) {
      this.release(earlier);
      this.layers.delete(this.depth - 1);
    } else this.shards.charge((next.size + 1) * PART_BYTES);
    this.layers.set(++this.depth, next);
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

  release(layer: Layer): void {
    for (const shard of layer.keys()) this.#release(layer, shard);
  }

  remember(shard: Shard, memory: Memory): void {
    const old = this.memories.get(shard);
    this.runtime.slabs.release(old?.seen ?? null);
    this.runtime.slabs.release(old?.finished ?? null);
    this.memories.set(shard, memory);
    this.#rememberedBytes += rememberedBytes(memory) - rememberedBytes(old);
    this.#bytesSinceRewrite += rememberedBytes(memory);
  }

  /** The shards to step: those of the layer, and those that it leads to. */
  async #plan(layer: Layer): Promise<Order[]> {
    const orders = new Map<Shard, Order>();
    const sources = layer.entries();
    while (this.#feedSome(sources, orders)) await this.runtime.job.pace();
    // An idle shard's memory pins a slab that is otherwise dead. Stepping the shard moves it to a fresh one.
    if (this.#bytesSinceRewrite > 3 * this.#rememberedBytes + 4 * SLAB_BYTES) {
      for (const [shard, memory] of this.memories) if (!isFinished(memory)) this.#orderFor(shard, orders);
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

  #feed(source: Shard, { border, exits }: Part, orders: Map<Shard, Order>): void {
    this.#orderFor(source, orders);
    if (!border) return;
    this.shards.explore(source, exits);
    for (let i = 0, { edges } = source; i < edges.length; i += 3) {
      const link = edges[i] as number;
      const target = edges[i + 1] as Shard;
      if (!(exits & (1 << link)) || isFinished(this.memories.get(target))) continue;
      const order = this.#orderFor(target, orders);
      order.pulls.push(border, link, edges[i + 2] as Symmetry);
      order.bytes += border.length >> 1;
    }
  }

  #orderFor(shard: Shard, orders: Map<Shard, Order>): Order {
    let order = orders.get(shard);
    if (!order) {
      const past = this.#remembers
        ? rememberedBytes(this.memories.get(shard))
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

const isFinished = (memory: Memory | undefined): boolean => memory !== undefined && !memory.seen && !memory.finished;

const rememberedBytes = (memory: Memory | undefined): number =>
  (memory?.seen?.length ?? 0) + (memory?.finished?.length ?? 0);
