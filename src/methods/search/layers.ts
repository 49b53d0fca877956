import type { Part } from './batches/dispatch.js';
import { PackedLayer } from './packed-layer.js';
import type { Runtime } from './runtime.js';
import type { Shard } from './shards.js';

export type Layer = Map<Shard, Part>;

/** What a packed layer takes on the JavaScript heap: once, and for each part. */
const PACKED_BYTES = 600;
const PACKED_PART_BYTES = 12;
const MOST_CACHED_SHARDS = 256;

export const bytesOf = (part: Part | undefined): number => (part?.interior?.length ?? 0) + (part?.border?.length ?? 0);

/** A frontier's layers by depth: the last two, and any earlier ones that it keeps, packed. */
export class Layers {
  readonly #open = new Map<number, Layer>();
  readonly #packed = new Map<number, PackedLayer>();
  #cache = { depth: -1, lists: new Map<Shard, Uint8Array[]>() };

  constructor(private readonly runtime: Runtime) {}

  /** One of the last two, or else a new one. */
  at(depth: number): Layer {
    if (!this.#open.has(depth)) this.#open.set(depth, new Map());
    return this.#open.get(depth) as Layer;
  }

  set(depth: number, layer: Layer): void {
    this.#open.set(depth, layer);
  }

  all(): Iterable<[number, Iterable<[Shard, Part]>]> {
    return [...this.#packed, ...this.#open];
  }

  /** Packs the layers before this depth. */
  pack(before: number): void {
    for (const [depth, layer] of this.#open) {
      if (depth >= before) continue;
      const packed = new PackedLayer(layer);
      this.runtime.ledger.charge(packed.bytes);
      this.runtime.ledger.chargeHeap(PACKED_BYTES + layer.size * PACKED_PART_BYTES, "the search's layers");
      this.#packed.set(depth, packed);
      this.#open.delete(depth);
    }
  }

  /** Frees the layers before this depth. */
  release(before: number): void {
    for (const [depth, layer] of this.#open) {
      if (depth >= before) continue;
      for (const shard of layer.keys()) this.releasePart(layer, shard);
      this.#open.delete(depth);
    }
  }

  releasePart(layer: Layer, shard: Shard): void {
    const part = layer.get(shard);
    if (!part) return;
    this.runtime.slabs.release(part.interior);
    this.runtime.slabs.release(part.border);
    layer.delete(shard);
  }

  /** A part's two lists as one. */
  read(part: Part | undefined): Uint8Array {
    return this.runtime.slabs.read(part?.interior ?? null, part?.border ?? null);
  }

  /** A shard's sorted lists. Those of one layer are kept, as a walk back through the layers asks for them often. */
  lists(depth: number, shard: Shard): Uint8Array[] {
    const cached = this.#cache.depth === depth && this.#cache.lists.get(shard);
    if (cached) return cached;
    const part = (this.#open.get(depth) ?? this.#packed.get(depth))?.get(shard);
    if (!part) return [];
    if (this.#cache.depth !== depth || this.#cache.lists.size > MOST_CACHED_SHARDS)
      this.#cache = { depth, lists: new Map() };
    const lists = [part.interior, part.border].map((each) => this.runtime.slabs.read(each));
    this.#cache.lists.set(shard, lists);
    return lists;
  }
}
