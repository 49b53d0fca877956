import { fault } from '../../../base/errors.js';

/** The functions of assembly/index.ts, and last those of assembly/arena/index.ts. A list is given as its start and end. */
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
  plant(...shardTileAndBit: number[]): void;
  open(): void;
  work(steps: number): number;
}

type Global =
  | ('channels' | 'tiles' | 'routes' | 'links' | 'lookup' | 'usedBytes' | 'memo' | 'reorders' | 'lowTiles')
  | ('colouredPegs' | 'ends' | 'clashes' | 'palettes' | 'scratch' | 'flags')
  | ('interiorEnd' | 'borderEnd' | 'borderLinks')
  | ('cells' | 'headers' | 'slotShift' | 'layer' | 'layerEnd' | 'earlier')
  | ('cursor' | 'offers' | 'offersEnd' | 'sizes' | 'goals' | 'goalsEnd')
  | ('bits' | 'shards' | 'shardsEnd' | 'queue' | 'slotBytes' | 'spare');

export type Globals = Partial<Record<Global, number>>;

type Exports = KernelFunctions & Record<Global, WebAssembly.Global> & { memory: WebAssembly.Memory };

/** One instance of a WebAssembly kernel. It alone crosses that boundary. */
export class Instance {
  readonly call: KernelFunctions;
  /** All that the host has set. */
  readonly globals: Globals = {};
  protected readonly memory: WebAssembly.Memory;
  readonly #exports: Exports;

  /** Only the arena's kernels are given a memory. */
  constructor(module: WebAssembly.Module, memory?: WebAssembly.Memory) {
    const { exports } = withMemory(() => new WebAssembly.Instance(module, memory && { env: { memory } }));
    this.call = this.#exports = exports as unknown as Exports;
    this.memory = this.#exports.memory;
  }

  /** Addresses come out of WebAssembly signed. */
  address(name: Global): number {
    return this.#exports[name].value >>> 0;
  }

  set(values: Globals): void {
    for (const [name, value] of Object.entries(values)) this.#exports[name as Global].value = value;
    Object.assign(this.globals, values);
  }
}

/** A process may lack the address space that an instance reserves, or the memory for it to grow. */
export function withMemory<T>(take: () => T): T {
  try {
    return take();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw fault('memory', `the system has no memory for the search's kernel: ${error.message}`, 'memory');
  }
}
