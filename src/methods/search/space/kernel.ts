import { fault } from '../../../base/errors.js';
import { IDENTITY, type Symmetry } from '../../../model/symmetry.js';
import type { DiskSpace } from './disk-space.js';
import { BORDER_END, BORDER_LINKS, FREE, FULL, INTERIOR_END, MEMO_BITS } from './layout.js';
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
  prune(interior: number, border: number, high: number, low: number, lowCount: number, slack: number): number;
  advance(sizesEnd: number, listsEnd: number, longest: number): number;
  sawGoal(): number;
  countSeen(first: number): number;
  moveDistances(target: number, source: number, bytes: number, ...tilesAndBits: number[]): void;
}

type Global =
  | ('channels' | 'tiles' | 'routes' | 'links' | 'lookup' | 'usedBytes' | 'memo' | 'reorders' | 'lowTiles')
  | ('colouredPegs' | 'ends' | 'clashes' | 'palettes' | 'scratch' | 'flags')
  | ('cells' | 'headers' | 'slotShift' | 'layer' | 'layerEnd' | 'earlier')
  | ('cursor' | 'offers' | 'offersEnd' | 'sizes' | 'goals' | 'goalsEnd');

type Exports = KernelFunctions & Record<Global, WebAssembly.Global> & { memory: WebAssembly.Memory };

const PAGE = 65536;
const CACHE_LINE = 64;
const IMAGE_CACHE_BYTES = 12 * 2 ** 20;

/** One instance of the WebAssembly kernel, loaded with the layout of one space. It alone crosses that boundary. */
export class Kernel {
  readonly call: KernelFunctions;
  readonly tileBytes: number;
  readonly paddedTiles: number;
  /** Views of the memory. `reserve` may replace them. */
  bytes!: Uint8Array;
  words!: Uint32Array;
  readonly #exports: Exports;
  readonly #memoBytes: number;
  #buffer!: ArrayBuffer;
  #free = FREE;
  readonly #images = new Map<Symmetry, number>();
  #spareImages: number[] = [];

  constructor(
    module: WebAssembly.Module,
    readonly space: Space,
  ) {
    this.call = this.#exports = withMemory(() => new WebAssembly.Instance(module)).exports as unknown as Exports;
    this.tileBytes = 16 * lanesOf(space);
    this.paddedTiles = Math.ceil(space.tiles / 64) * 64;
    this.#memoBytes = (2 * this.tileBytes + 16) << MEMO_BITS;
    this.set({ tiles: this.paddedTiles, memo: this.reserve(this.#memoBytes) });
    for (let bit = 0; bit < space.bits; bit++) this.setBit(FULL, bit);
    space.writeLayout(this);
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
    if (missing > 0) withMemory(() => memory.grow(Math.ceil((missing + Math.min(this.#free / 4, 2 ** 26)) / PAGE)));
    if (this.#buffer !== memory.buffer) {
      this.#buffer = memory.buffer;
      this.bytes = new Uint8Array(memory.buffer);
      this.words = new Uint32Array(memory.buffer);
    }
    return address;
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
    const { words } = this;
    return {
      interiorEnd: words[INTERIOR_END / 4],
      borderEnd: words[BORDER_END / 4],
      links: words[BORDER_LINKS / 4] | 0,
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

/** A process may lack the address space that an instance reserves, or the memory for it to grow. */
function withMemory<T>(take: () => T): T {
  try {
    return take();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw fault('memory', `the system has no memory for the search's kernel: ${error.message}`, 'memory');
  }
}
