import { pastLimit } from '../../../base/errors.js';
import { type Medium, SLAB_BYTES, type SlabHandle, type Store } from './store.js';

/** Kept free for the rest of the system, whatever the budget says. */
const RESERVE_BYTES = 128 * 2 ** 20;
const SAFE_SHARE = 0.8;

/**
 * An engine's slabs. They are recycled and never dropped: fresh memory costs as much to touch as to search, and
 * dropping shared memory does not prompt its collection.
 */
export class SlabPool {
  readonly #idle: ArrayBufferLike[] = [];

  constructor(
    private readonly create: (bytes: number) => ArrayBufferLike,
    /** The bytes that the process could still take. */
    private readonly available: () => number,
    readonly medium: Medium,
  ) {}

  get safeBudget(): number {
    return Math.floor(this.available() * SAFE_SHARE) + this.#idle.length * SLAB_BYTES;
  }

  hasRoom(bytes: number): boolean {
    return this.available() - bytes >= RESERVE_BYTES;
  }

  /** Null when the system has no more to give. */
  take(): ArrayBufferLike | null {
    try {
      return this.#idle.pop() ?? (this.hasRoom(SLAB_BYTES) ? this.create(SLAB_BYTES) : null);
    } catch (error) {
      if (error instanceof RangeError) return null;
      throw error;
    }
  }

  give(slab: ArrayBufferLike): void {
    this.#idle.push(slab);
  }
}

/** Slabs in memory, up to a budget. */
export class MemoryStore implements Store {
  readonly #held = new Set<ArrayBufferLike>();
  #charged = 0;

  constructor(
    private readonly pool: SlabPool,
    private readonly budget: number,
    /** What the user can do when the budget is spent. */
    private readonly remedy: string,
  ) {}

  get medium(): Medium {
    return this.pool.medium;
  }

  get room(): number {
    return this.budget - this.#charged - this.#held.size * SLAB_BYTES;
  }

  allocate(): { handle: SlabHandle; capacity: number } {
    const handle = this.take();
    if (!handle) throw this.#outgrown();
    return { handle, capacity: SLAB_BYTES };
  }

  /** A slab, if that leaves `spare` bytes of the budget and the system has one to give. */
  take(spare = 0): ArrayBufferLike | null {
    const handle = this.room - spare >= SLAB_BYTES ? this.pool.take() : null;
    if (handle) this.#held.add(handle);
    return handle;
  }

  free(slab: SlabHandle): void {
    if (this.#held.delete(slab as ArrayBufferLike)) this.pool.give(slab as ArrayBufferLike);
  }

  charge(bytes: number): void {
    this.#charged += bytes;
    if (bytes > 0 && (this.room < 0 || !this.pool.hasRoom(bytes))) throw this.#outgrown();
  }

  async close(): Promise<void> {
    for (const slab of this.#held) this.free(slab);
  }

  #outgrown(): Error {
    const megabytes = Math.round((this.room < SLAB_BYTES ? this.budget : this.budget - this.room) / 2 ** 20);
    const what =
      this.room < SLAB_BYTES ? `its memory budget of ${megabytes} MB` : `the free memory, at ${megabytes} MB`;
    return pastLimit(`the search outgrew ${what}: ${this.remedy}`);
  }
}

/** Lends `work` a store, and gives its slabs back to the pool however that ends. */
export async function withMemoryStore<T>(
  pool: SlabPool,
  budget: number,
  remedy: string,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const store = new MemoryStore(pool, budget, remedy);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}
