import type { State } from '../../model/state.js';
import type { Symmetry } from '../../model/symmetry.js';
import { Role } from './batches/batch.js';
import { type AddInput, dispatch, type History, type Order, type Part } from './batches/dispatch.js';
import { finishedNote } from './batches/update.js';
import type { Bounds } from './bounds/bounds.js';
import type { Folding } from './folding.js';
import { bytesOf, type Layer, Layers } from './layers.js';
import { countStates, listHolds, type ShardCopy, type ShardList, subtracter } from './lists.js';
import type { Runtime } from './runtime.js';
import { byKey, type Shard, Shards } from './shards.js';
import { remembers, type Space } from './space/space.js';
import type { Extent } from './storage/slabs.js';
import { SLAB_BYTES } from './storage/store.js';

const SOURCES_PER_TURN = 256;

/** One shard's update, with all that it reads. */
interface LayerOrder extends Order {
  bytes: number;
  own: Part | undefined;
  /** Runs of three: a neighbour's border, its link, and the symmetry on the way. */
  readonly pulls: (Extent | number)[];
}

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
  readonly layers: Layers;
  readonly shards: Shards;
  readonly #remembers: boolean;
  #rememberedBytes = 0;
  #bytesSinceRewrite = 0;

  constructor(
    readonly space: Space,
    readonly folding: Folding,
    private readonly runtime: Runtime,
    private readonly keepsLayers = false,
    readonly bounds: Bounds | null = null,
  ) {
    this.layers = new Layers(runtime);
    this.shards = new Shards(space, folding, runtime.ledger, bounds?.lastDepth);
    this.#remembers = remembers(space.plan);
  }

  get layer(): Layer {
    return this.layers.at(this.depth);
  }

  /** Starts from these shards at this depth. Those that are images of others are left out. */
  load(depth: number, copies: Iterable<ShardCopy>): void {
    const { slabs } = this.runtime;
    const [earlier, layer] = [this.layers.at(depth - 1), this.layers.at(depth)];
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
  }

  /** Finds the next layer, and returns its size. */
  async advance(): Promise<bigint> {
    const { layers, bounds, depth } = this;
    const [earlier, next] = [layers.at(depth - 1), new Map<Shard, Part>()];
    const statesByWeight = new Map<number, number>();
    let found = false;
    await dispatch<LayerOrder>(
      {
        space: this.space,
        remembers: this.#remembers,
        orders: await this.#plan(),
        inputs: ({ shard, own, pulls }, add) => {
          addPart(add, Role.expand, own);
          for (let i = 0; i < pulls.length; i += 3) {
            add(Role.pull, pulls[i] as Extent, pulls[i + 1] as number, pulls[i + 2] as Symmetry);
          }
          bounds?.addInputs(shard.key, add);
          if (!this.#remembers) return addPart(add, Role.seen, earlier.get(shard));
          add(Role.seen, shard.history?.seen ?? null);
          add(Role.finished, shard.history?.finished ?? null);
        },
        slack: ({ shard }) => bounds?.slack(shard.key, depth + 1) ?? 0,
        accept: ({ shard }, states, part, history) => {
          if (bytesOf(part) > 0) next.set(shard, part);
          statesByWeight.set(shard.weight, (statesByWeight.get(shard.weight) ?? 0) + states);
          if (this.#remembers) this.remember(shard, history);
          found ||= states !== 0;
          // Nothing else reads it, and releasing it now lets the next layer grow into its slabs.
          if (found && !this.keepsLayers) layers.releasePart(earlier, shard);
        },
      },
      this.runtime,
    );
    // Bounds may drop all that was found. And after a checkpoint made with other bounds, only the lists can be trusted.
    this.exhausted = bounds ? next.size === 0 : !found;
    // An exhausted search keeps its last two layers, for `newest`.
    if (this.keepsLayers) layers.pack(depth);
    else if (!this.exhausted) layers.release(depth);
    layers.set(++this.depth, next);
    if (bounds) for (const shard of this.shards.expire(this.depth, !this.keepsLayers)) this.remember(shard, undefined);
    let size = 0n;
    for (const [weight, states] of statesByWeight) size += BigInt(weight) * BigInt(states);
    return size;
  }

  /** True for a state at this depth, and false for one farther away. A layer that was loaded must be sorted for this. */
  holds(depth: number, state: State): boolean {
    const place = this.folding.locate(state);
    const shard = this.shards.find(place.shard);
    return !!shard && this.layers.lists(depth, shard).some((list) => listHolds(this.space, list, place));
  }

  /** The states at exactly this depth, which `advance` must have found, in the order of the shards' keys. */
  *newest(depth: number): Generator<ShardList> {
    const { layers } = this;
    const subtract = this.space.plan.fills && subtracter(this.space);
    for (const shard of [...layers.at(depth).keys()].sort(byKey)) {
      const layer = layers.read(layers.at(depth).get(shard));
      if (subtract) subtract(layer, layers.read(layers.at(depth - 1).get(shard)));
      yield { key: shard.key, layer };
    }
  }

  /** Gives back all that it holds, for a search that goes on without it. */
  close(): void {
    this.layers.release(Infinity);
    for (const shard of this.shards.all()) this.remember(shard, undefined);
    this.shards.close();
  }

  remember(shard: Shard, history: History | undefined): void {
    const old = shard.history;
    this.runtime.slabs.release(old?.seen ?? null);
    this.runtime.slabs.release(old?.finished ?? null);
    shard.history = history;
    this.#rememberedBytes += rememberedBytes(history) - rememberedBytes(old);
    this.#bytesSinceRewrite += rememberedBytes(history);
  }

  /** The shards to update: those of the layer, and those that it leads to. */
  async #plan(): Promise<LayerOrder[]> {
    const orders: LayerOrder[] = [];
    const sources = this.layer.entries();
    while (this.#feedSome(sources, orders)) await this.runtime.job.pace();
    // An idle shard's history pins a slab that is otherwise dead. Updating the shard moves it to a fresh one.
    if (this.#bytesSinceRewrite > 3 * this.#rememberedBytes + 4 * SLAB_BYTES) {
      for (const shard of this.shards.all()) if (shard.history && this.#isOpen(shard)) this.#orderFor(shard, orders);
      this.#bytesSinceRewrite = 0;
    }
    return orders.sort((a, b) => a.shard.rank - b.shard.rank);
  }

  /** Tells the neighbours of some sources to read their borders. Returns whether there may be more. */
  #feedSome(sources: Iterator<[Shard, Part]>, orders: LayerOrder[]): boolean {
    for (let count = 0; count < SOURCES_PER_TURN; count++) {
      const source = sources.next();
      if (source.done) return false;
      this.#feed(source.value[0], source.value[1], orders);
    }
    return true;
  }

  #feed(source: Shard, part: Part, orders: LayerOrder[]): void {
    const { border, links } = part;
    if (source.lastDepth > this.depth) {
      const order = this.#orderFor(source, orders);
      order.own = part;
      // Unless the shard remembers, the layer before is read too, and is about as long.
      order.bytes += bytesOf(part) * (this.#remembers ? 1 : 2);
    }
    if (!border) return;
    this.shards.explore(source, links, this.depth + 1);
    for (let i = 0, { edges } = source; i < edges.length; i += 3) {
      const link = edges[i] as number;
      const target = edges[i + 1] as Shard;
      if (!(links & (1 << link)) || !this.#isOpen(target)) continue;
      const order = this.#orderFor(target, orders);
      order.pulls.push(border, link, edges[i + 2] as Symmetry);
      order.bytes += border.length >> 1;
    }
  }

  /** Whether the next layer may have states there. */
  #isOpen({ history, lastDepth }: Shard): boolean {
    return lastDepth > this.depth && (!history || history.seen !== null || history.finished !== null);
  }

  #orderFor(shard: Shard, orders: LayerOrder[]): LayerOrder {
    if (shard.queued >= orders.length || orders[shard.queued].shard !== shard) {
      shard.queued = orders.push({ shard, bytes: rememberedBytes(shard.history), own: undefined, pulls: [] }) - 1;
    }
    return orders[shard.queued];
  }
}

const rememberedBytes = (history: History | undefined): number =>
  (history?.seen?.length ?? 0) + (history?.finished?.length ?? 0);
