import { GROWTH_BYTES } from '../space/kernel.js';

/** WebAssembly ends at 4 GiB. The last page is left out, so that the end of everything is an address too. */
const MOST_PAGES = 65_535;
export const ARENA_BYTES = MOST_PAGES * 2 ** 16 - GROWTH_BYTES;

/**
 * An engine's one WebAssembly memory that all of its threads see. Like the slabs it is kept and used again, since
 * dropping shared memory does not prompt its collection.
 */
export class Arena {
  #memory: WebAssembly.Memory | undefined;
  #lent = false;

  /** `spend` is told of the bytes by which it has grown for good. */
  constructor(private readonly spend: (bytes: number) => void = () => {}) {}

  /** Null if another search has it, or the system has no room for its addresses. */
  async lend<T>(use: (memory: WebAssembly.Memory) => Promise<T>): Promise<T | null> {
    const memory = this.#lent ? null : this.#open();
    if (!memory) return null;
    const before = memory.buffer.byteLength;
    this.#lent = true;
    try {
      return await use(memory);
    } finally {
      this.#lent = false;
      this.spend(memory.buffer.byteLength - before);
    }
  }

  #open(): WebAssembly.Memory | null {
    try {
      this.#memory ??= new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
      return this.#memory;
    } catch (error) {
      if (error instanceof RangeError) return null;
      throw error;
    }
  }
}
