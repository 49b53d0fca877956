import type { Room } from '../../budget.js';
import { GROWTH_BYTES } from '../space/kernel.js';

/** WebAssembly ends at 4 GiB. The last page is left out, so that the end of everything is an address too. */
const MOST_PAGES = 65_535;
const MOST_BYTES = MOST_PAGES * 2 ** 16 - GROWTH_BYTES;
/** Of the platform's free memory. Other searches cannot use what the arena has taken. */
const MOST_SHARE = 1 / 3;

/**
 * An engine's one WebAssembly memory that all of its threads see. Like the slabs it is kept and used again, since
 * dropping shared memory does not prompt its collection.
 */
export class Arena {
  #memory: WebAssembly.Memory | undefined;
  #lent = false;

  constructor(private readonly platform: Room & { spend?(bytes: number): void }) {}

  /** The most that a sweep may take. */
  get room(): number {
    return Math.min(MOST_BYTES, (this.platform.free() + this.#bytes) * MOST_SHARE);
  }

  get #bytes(): number {
    return this.#memory?.buffer.byteLength ?? 0;
  }

  /** Null if another search has it, or the system has no room for its addresses. */
  async lend<T>(use: (memory: WebAssembly.Memory) => Promise<T>): Promise<T | null> {
    const before = this.#bytes;
    const memory = this.#lent ? null : this.#open();
    if (!memory) return null;
    this.#lent = true;
    try {
      return await use(memory);
    } finally {
      this.#lent = false;
      this.platform.spend?.(this.#bytes - before);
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
