import { BASES, Contexts, ILLEGAL } from '../../../model/digits.js';
import type { DiskRules } from '../../../model/rules.js';
import type { State } from '../../../model/state.js';
import { IDENTITY, type Symmetry } from '../../../model/symmetry.js';
import { Channels, CLEAR, type Sizes } from './channels.js';
import { writeDiskLayout } from './disk-layout.js';
import type { Kernel } from './kernel.js';
import { LOW_TILE_IMAGES } from './layout.js';
import { permutationOf } from './permutation.js';
import type { Place, Plan, Space } from './space.js';

const NO_COLOURS = [0, 0] as const;

/** Disks: the smallest digits make the bit, the next the tile, and the rest the shard, whose key has the largest first. */
export class DiskSpace implements Space {
  readonly bits: number;
  readonly tiles: number;
  /** A link is a channel. */
  readonly links: number;
  readonly channels: Channels;
  readonly bitSizes: Sizes;
  readonly tileSizes: Sizes;
  /** A tile's image is looked up in two halves, so that a symmetry takes little room. */
  readonly lowTileSizes: Sizes;
  /** Null where no colour bars another. */
  readonly contexts: Contexts | null;

  constructor(readonly plan: Plan<DiskRules>) {
    const { rules, bitDigits, tileDigits } = plan;
    this.channels = new Channels(rules);
    this.bitSizes = { first: 0, count: bitDigits };
    this.tileSizes = { first: bitDigits, count: tileDigits };
    this.lowTileSizes = { first: bitDigits, count: tileDigits >> 1 };
    this.bits = this.channels.span(this.bitSizes);
    this.tiles = this.channels.span(this.tileSizes);
    this.links = this.channels.count;
    this.contexts = rules.barred.some((colours) => colours.length > 0) ? new Contexts(this.channels.digits) : null;
  }

  /** The size whose digit stands at this place in a key. */
  sizeAt(place: number): number {
    return this.plan.rules.n - 1 - place;
  }

  locate(state: State): Place {
    const digits = this.channels.digitsOf(state);
    let shard = '';
    for (let size = digits.length - 1; size >= this.plan.bitDigits + this.plan.tileDigits; size--)
      shard += String.fromCharCode(digits[size]);
    return {
      bit: this.channels.join(digits, this.bitSizes),
      tile: this.channels.join(digits, this.tileSizes),
      shard,
    };
  }

  stateAt({ shard, tile, bit }: Place): State {
    return this.channels.digits.stateOf([
      ...this.channels.split(bit, this.bitSizes),
      ...this.channels.split(tile, this.tileSizes),
      ...Array.from(shard, (digit) => digit.charCodeAt(0)).reverse(),
    ]);
  }

  follow(shard: string, link: number): string | null {
    let [at, after] = [shard.length, CLEAR];
    while (after === CLEAR && --at >= 0) after = this.channels.after(link, this.sizeAt(at))[shard.charCodeAt(at)];
    if (after < 0) return null;
    const key = shard.slice(0, at) + String.fromCharCode(after) + shard.slice(at + 1);
    return this.contexts && this.#contextOf(key, this.contexts) === ILLEGAL ? null : key;
  }

  coloursOnTop(shard: string): readonly [number, number] {
    if (!this.contexts) return NO_COLOURS;
    const words: [number, number] = [0, 0];
    for (const [peg, colour] of this.contexts.tops[this.#contextOf(shard, this.contexts)].entries()) {
      if (colour !== null) words[peg >> 2] |= (colour + 1) << (8 * (peg & 3));
    }
    return words;
  }

  /** A symmetry's images, as layout.ts has them. */
  imagesOf(symmetry: Symmetry): Uint32Array {
    const { tileSizes, lowTileSizes: low } = this;
    const high = { first: low.first + low.count, count: tileSizes.count - low.count };
    const [lows, highs] = [low, high].map((sizes) => this.#imagesIn(symmetry, sizes, tileSizes));
    const images = new Uint32Array(LOW_TILE_IMAGES / 4 + lows.length + highs.length);
    new Uint8Array(images.buffer).set(this.bitImages(symmetry));
    images.set(lows, LOW_TILE_IMAGES / 4);
    images.set(highs, LOW_TILE_IMAGES / 4 + lows.length);
    return images;
  }

  mapKey(symmetry: Symmetry, key: string): string {
    if (symmetry === IDENTITY) return key;
    const digits: number[] = [];
    for (let at = 0; at < key.length; at++)
      digits.push(this.channels.images(symmetry, this.sizeAt(at))[key.charCodeAt(at)]);
    return String.fromCharCode(...digits);
  }

  writeLayout(kernel: Kernel): void {
    writeDiskLayout(kernel, this);
  }

  protected bitImages(symmetry: Symmetry): Uint8Array {
    return permutationOf(this.#imagesIn(symmetry, this.bitSizes, this.bitSizes));
  }

  /** For every number of some sizes: what its image adds to the number of a whole that includes them. */
  #imagesIn(symmetry: Symmetry, sizes: Sizes, { first }: Sizes): Int32Array {
    const { channels } = this;
    return channels.sums(
      sizes,
      (size, digit) => channels.images(symmetry, size)[digit] * channels.span({ first, count: size - first }),
    );
  }

  #contextOf(key: string, contexts: Contexts): number {
    let context = BASES;
    for (let at = 0; at < key.length && context !== ILLEGAL; at++) {
      context = contexts.above(context, this.sizeAt(at), key.charCodeAt(at));
    }
    return context;
  }
}
