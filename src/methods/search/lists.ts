// Reads and writes lists of records, as assembly/tile.ts lays them out, away from the kernel.
import { type Place, recordBytesOf, type Space } from './space/space.js';

const wordsOf = (list: Uint8Array): Uint32Array => new Uint32Array(list.buffer, list.byteOffset, list.length / 4);

function recordOf(space: Space, { tile, bit }: Place): Uint8Array {
  const record = new Uint32Array(recordBytesOf(space) / 4);
  record[bit >> 5] = 1 << bit;
  record[record.length - 1] = tile;
  return new Uint8Array(record.buffer);
}

/** The list must be sorted. */
export function listHolds(space: Space, list: Uint8Array, { tile, bit }: Place): boolean {
  const [words, width] = [wordsOf(list), recordBytesOf(space) / 4];
  for (let low = 0, high = words.length / width; low < high; ) {
    const middle = (low + high) >> 1;
    const found = words[(middle + 1) * width - 1];
    if (found === tile) return ((words[middle * width + (bit >> 5)] >>> bit) & 1) === 1;
    if (found < tile) low = middle + 1;
    else high = middle;
  }
  return false;
}

export function countStates(space: Space, list: Uint8Array): number {
  const [words, width] = [wordsOf(list), recordBytesOf(space) / 4];
  let states = 0;
  for (let i = 0; i < words.length; i++)
    if ((i + 1) % width > 0) for (let bits = words[i]; bits; bits &= bits - 1) states++;
  return states;
}

export function* placesIn(space: Space, shard: string, list: Uint8Array): Generator<Place> {
  const [words, width] = [wordsOf(list), recordBytesOf(space) / 4];
  for (let record = 0; record < words.length; record += width) {
    for (let bit = 0; bit < space.bits; bit++) {
      if ((words[record + (bit >> 5)] >>> bit) & 1) yield { shard, tile: words[record + width - 1], bit };
    }
  }
}

/** One shard of a search in plain bytes: how the thin search and the sharded one pass it to each other. */
export interface ShardImage {
  readonly key: string;
  /** The current layer's records, in any order. */
  readonly layer: Uint8Array;
  /** Those states, and the earlier ones that the search must know of; or `all` of the shard's. */
  readonly seen: Uint8Array | 'all';
}

export function imageOfStart(space: Space, start: Place): ShardImage {
  const record = recordOf(space, start);
  return { key: start.shard, layer: record, seen: record };
}
