import { IDENTITY, type Symmetry } from '../../../model/symmetry.js';
import { lanesOf, type Space } from './space.js';

/** The functions of assembly/index.ts. A list is given as its start and end. */
export interface KernelFunctions {
  cross(list: number, end: number): void;
  grow(list: number, end: number, finished: number): number;
  settle(list: number, end: number): void;
  pull(list: number, end: number, link: number, image: number): void;
  crossOrders(list: number, end: number): void;
  pullOrders(list: number, end: number, link: number): void;
  add(list: number, end: number, image: number): void;
  subtract(list: number, end: number): void;
  intersect(list: number, end: number): void;
  gather(interior: number, border: number, finished: number, beneathLow: number, beneathHigh: number): number;
  markFinished(list: number, end: number, finished: number, beneathLow: number, beneathHigh: number): void;
  countFinished(finished: number): number;
  advance(sizesEnd: number, effort: number, longest: number, goal: number, goalBit: number): number;
  countSeen(first: number): number;
}

type Global =
  | ('SHUFFLES' | 'FULL' | 'ANY_MASK' | 'MASKS' | 'GATHERED' | 'FREE')
  | ('channels' | 'tiles' | 'routes' | 'exits' | 'lookup' | 'usedBytes' | 'reorders')
  | ('colouredPegs' | 'ends' | 'palettes' | 'scratch' | 'flags')
  | ('cells' | 'headers' | 'slotShift' | 'layer' | 'layerEnd' | 'earlier' | 'earlierEnd')
  | ('cursor' | 'offers' | 'offersEnd' | 'sizes');

type Exports = KernelFunctions & Record<Global, WebAssembly.Global> & { memory: WebAssembly.Memory };

const PAGE = 65536;
const CACHE_LINE = 64;
const IMAGE_CACHE_BYTES = 8 * 2 ** 20;
/** Where an image's table by tile starts, after its table by bit. */
const TILE_IMAGES = 1024;

/** One instance of the WebAssembly kernel, loaded with the tables of one space. It alone crosses that boundary. */
export class Kernel {
  readonly call: KernelFunctions;
  readonly tileBytes: number;
  readonly paddedTiles: number;
  /** Views of the memory. `reserve` may replace them. */
  bytes!: Uint8Array;
  words!: Uint32Array;
  readonly #exports: Exports;
  readonly #gathered: number;
  #buffer!: ArrayBuffer;
  #free: number;
  readonly #images = new Map<Symmetry, number>();

  constructor(
    module: WebAssembly.Module,
    readonly space: Space,
  ) {
    this.call = this.#exports = new WebAssembly.Instance(module).exports as unknown as Exports;
    this.tileBytes = 16 * lanesOf(space);
    this.paddedTiles = Math.ceil(space.tiles / 64) * 64;
    this.#free = this.address('FREE');
    this.#gathered = this.address('GATHERED') / 4;
    this.reserve(0);
    this.set({ tiles: this.paddedTiles });
    for (let bit = 0; bit < space.bits; bit++) this.setBit(this.address('FULL'), bit);
    space.writeTables(this);
  }

  /** Addresses come out of WebAssembly signed. */
  address(name: Global): number {
    return this.#exports[name].value >>> 0;
  }

  set(values: Partial<Record<Global, number>>): void {
    for (const [name, value] of Object.entries(values)) this.#exports[name as Global].value = value;
  }

  /** The address of that many fresh zero bytes. They take no real memory until they are used. */
  reserve(bytes: number): number {
    const { memory } = this.#exports;
    const address = this.#free;
    this.#free += Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    const missing = this.#free - memory.buffer.byteLength;
    // Growing is slow, so grow ahead.
    if (missing > 0) memory.grow(Math.ceil((missing + Math.min(this.#free / 4, 2 ** 26)) / PAGE));
    if (this.#buffer !== memory.buffer) {
      this.#buffer = memory.buffer;
      this.bytes = new Uint8Array(memory.buffer);
      this.words = new Uint32Array(memory.buffer);
    }
    return address;
  }

  /** Copies a table in, and returns its address. */
  place(table: ArrayBufferView): number {
    const address = this.reserve(table.byteLength);
    this.bytes.set(new Uint8Array(table.buffer, table.byteOffset, table.byteLength), address);
    return address;
  }

  view(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#buffer, address, length);
  }

  /** What the last `gather` found. */
  gathered(): { interiorEnd: number; borderEnd: number; exitsUsed: number } {
    const { words } = this;
    const at = this.#gathered;
    return { interiorEnd: words[at], borderEnd: words[at + 1], exitsUsed: words[at + 2] | 0 };
  }

  setBit(tile: number, bit: number): void {
    this.bytes[tile + (bit >> 3)] |= 1 << (bit & 7);
  }

  /** The address of a symmetry's tables by bit and by tile, valid until the next call; 0 for the identity. */
  imageOf(symmetry: Symmetry): number {
    if (symmetry === IDENTITY) return 0;
    let address = this.#images.get(symmetry);
    if (address === undefined) {
      address = this.#roomForImage();
      const { bits, tiles } = this.space;
      const digits = this.space.mapDigits(symmetry);
      fillImage(new Uint16Array(this.bytes.buffer, address, bits), digits);
      fillImage(new Uint32Array(this.bytes.buffer, address + TILE_IMAGES, tiles), digits);
      this.#images.set(symmetry, address);
    }
    return address;
  }

  #roomForImage(): number {
    const bytes = TILE_IMAGES + 4 * this.space.tiles;
    if (this.#images.size * bytes < IMAGE_CACHE_BYTES) return this.reserve(bytes);
    const [[oldest, address]] = this.#images;
    this.#images.delete(oldest);
    return address;
  }
}

/** Fills in the image of every number, from the image of each digit. */
function fillImage(table: Uint16Array | Uint32Array, digits: Uint16Array): void {
  table[0] = 0;
  for (let size = 1; size < table.length; size *= digits.length) {
    // Downwards, so that the entries for the shorter numbers are overwritten last.
    for (let top = digits.length - 1; top >= 0; top--) {
      for (let rest = 0; rest < size; rest++) table[top * size + rest] = digits[top] * size + table[rest];
    }
  }
}
