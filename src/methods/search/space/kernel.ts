import { IDENTITY, type Symmetry } from '../../../model/symmetry.js';
import type { DiskSpace } from './disk-space.js';
import { type Globals, Instance, withMemory } from './instance.js';
import { FREE, FULL, MEMO_BITS } from './layout.js';
import { lanesOf, type Space } from './space.js';

const PAGE = 65536;
/** The most that the memory grows past its need. */
export const GROWTH_BYTES = 2 ** 26;
const CACHE_LINE = 64;
const IMAGE_CACHE_BYTES = 12 * 2 ** 20;

/** An instance that is loaded with the layout of one space, and hands out the room in its memory. */
export class Kernel extends Instance {
  readonly tileBytes: number;
  readonly paddedTiles: number;
  /** Views of the memory. `reserve` may replace them. */
  bytes!: Uint8Array;
  words!: Uint32Array;
  readonly #memoBytes: number;
  /** An arena holds what an earlier search left there. */
  readonly #dirtyEnd: number;
  #buffer!: ArrayBuffer;
  #free = 0;
  readonly #images = new Map<Symmetry, number>();
  #spareImages: number[] = [];

  constructor(
    module: WebAssembly.Module,
    readonly space: Space,
    arena?: WebAssembly.Memory,
  ) {
    super(module, arena);
    this.tileBytes = 16 * lanesOf(space);
    this.paddedTiles = Math.ceil(space.tiles / 64) * 64;
    this.#memoBytes = (2 * this.tileBytes + 16) << MEMO_BITS;
    this.#dirtyEnd = arena?.buffer.byteLength ?? 0;
    this.reserve(FREE);
    this.set({ tiles: this.paddedTiles, memo: this.reserve(this.#memoBytes) });
    for (let bit = 0; bit < space.bits; bit++) this.setBit(FULL, bit);
    space.writeLayout(this);
  }

  /** The address of that many zero bytes. Fresh ones take no real memory until they are used. */
  reserve(bytes: number): number {
    const address = this.reserveAsIs(bytes);
    this.bytes.fill(0, address, Math.min(this.#free, this.#dirtyEnd));
    return address;
  }

  /** The same, for bytes that will be written before they are read. */
  reserveAsIs(bytes: number): number {
    const { memory } = this;
    const address = this.#free;
    this.#free += Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    const missing = this.#free - memory.buffer.byteLength;
    // Growing is slow, so grow ahead.
    if (missing > 0)
      withMemory(() => memory.grow(Math.ceil((missing + Math.min(this.#free / 4, GROWTH_BYTES)) / PAGE)));
    if (this.#buffer !== memory.buffer) {
      this.#buffer = memory.buffer;
      this.bytes = new Uint8Array(memory.buffer);
      this.words = new Uint32Array(memory.buffer);
    }
    return address;
  }

  /** What one thread needs to update shards. Two more tiles take the blocked and the leaving moves. */
  reserveWorkspace(): Globals {
    const tiles = this.paddedTiles + 2;
    return {
      scratch: this.reserve(tiles * this.tileBytes),
      flags: this.reserve(tiles),
      memo: this.reserve(this.#memoBytes),
    };
  }

  /** Copies an array in, and returns its address. */
  place(array: ArrayBufferView): number {
    const address = this.reserve(array.byteLength);
    this.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }

  view(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#buffer, address, length);
  }

  /** What the last `gather` found. */
  gathered(): { interiorEnd: number; borderEnd: number; links: number } {
    return {
      interiorEnd: this.address('interiorEnd'),
      borderEnd: this.address('borderEnd'),
      links: this.address('borderLinks') | 0,
    };
  }

  setBit(tile: number, bit: number): void {
    this.bytes[tile + (bit >> 3)] |= 1 << (bit & 7);
  }

  /** The address of a symmetry's images, valid until the next call; 0 for the identity. */
  imagesOf(symmetry: Symmetry): number {
    if (symmetry === IDENTITY) return 0;
    let address = this.#images.get(symmetry);
    if (address === undefined) {
      const images = (this.space as DiskSpace).imagesOf(symmetry);
      address = this.#roomForImages(images.byteLength);
      this.words.set(images, address / 4);
      this.#images.set(symmetry, address);
    }
    return address;
  }

  /** A full cache starts afresh. So does the memo, which knows a symmetry by its address. */
  #roomForImages(bytes: number): number {
    if (this.#images.size * bytes >= IMAGE_CACHE_BYTES) {
      this.#spareImages = [...this.#images.values()];
      this.#images.clear();
      this.bytes.fill(0, this.address('memo'), this.address('memo') + this.#memoBytes);
    }
    return this.#spareImages.pop() ?? this.reserve(bytes);
  }
}
