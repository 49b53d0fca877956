import type { Part } from './batches/dispatch.js';
import type { Shard } from './shards.js';
import type { Extent, Slab } from './storage/slabs.js';

/** An extent is its slab's place in a list, its offset and its length. A part is two, and its links. */
const EXTENT_WORDS = 3;
const PART_WORDS = 2 * EXTENT_WORDS + 1;

/** A layer that is kept only to be walked back through. Its parts lie off the JavaScript heap, which they would fill. */
export class PackedLayer {
  /** By rank. */
  readonly #shards: Shard[];
  readonly #slabs: Slab[];
  readonly #words: Int32Array;

  constructor(layer: ReadonlyMap<Shard, Part>) {
    this.#shards = [...layer.keys()].sort((a, b) => a.rank - b.rank);
    this.#words = new Int32Array(layer.size * PART_WORDS);
    const places = new Map<Slab, number>();
    const wordsOf = (extent: Extent | null): number[] => {
      if (extent && !places.has(extent.slab)) places.set(extent.slab, places.size);
      return extent ? [places.get(extent.slab) as number, extent.offset, extent.length] : [0, 0, 0];
    };
    for (const [i, shard] of this.#shards.entries()) {
      const { interior, border, links } = layer.get(shard) as Part;
      this.#words.set([...wordsOf(interior), ...wordsOf(border), links], i * PART_WORDS);
    }
    this.#slabs = [...places.keys()];
  }

  get bytes(): number {
    return this.#words.byteLength;
  }

  get(shard: Shard): Part | undefined {
    for (let low = 0, high = this.#shards.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#shards[middle] === shard) return this.#partAt(middle);
      if (this.#shards[middle].rank < shard.rank) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  *[Symbol.iterator](): Generator<[Shard, Part]> {
    for (const [i, shard] of this.#shards.entries()) yield [shard, this.#partAt(i)];
  }

  #partAt(i: number): Part {
    const [words, first] = [this.#words, i * PART_WORDS];
    const extentAt = (at: number): Extent | null =>
      words[at + 2] > 0 ? { slab: this.#slabs[words[at]], offset: words[at + 1], length: words[at + 2] } : null;
    return { interior: extentAt(first), border: extentAt(first + EXTENT_WORDS), links: words[first + PART_WORDS - 1] };
  }
}
