import { fault } from '../../../base/errors.js';
import { LEAST_MEMORY, type Room } from '../../budget.js';
import { type Medium, SLAB_BYTES, type SlabHandle, type Store } from './store.js';

/** Left under the platform's ceiling, for the heap to grow in. */
const HEADROOM_BYTES = 32 * 2 ** 20;

/** The memory of one search. */
export interface Allowance {
  /** The budget. */
  readonly memory: number;
  /** The part of it that the threads take. */
  readonly overhead: number;
  /** The free memory that must be left to the system. With 0, the budget is believed. */
  readonly reserve: number;
}

/**
 * An engine's slabs. They are recycled and never dropped: fresh memory costs as much to touch as to search, and
 * dropping shared memory does not prompt its collection. So a search's room is the platform's, and the idle slabs.
 */
export class SlabPool implements Room {
  readonly #idle: ArrayBufferLike[] = [];

  constructor(
    private readonly create: (bytes: number) => ArrayBufferLike,
    readonly platform: Room,
    readonly medium: Medium,
  ) {}

  free(): number {
    return this.platform.free() + this.#idle.length * SLAB_BYTES;
  }

  ceiling(): number {
    return this.platform.ceiling() + this.#idle.length * SLAB_BYTES;
  }

  heap(): number {
    return this.platform.heap();
  }

  /** An idle slab, or else a new one if `mayCreate` says so and the system gives it. */
  take(mayCreate: () => boolean): ArrayBufferLike | null {
    try {
      return this.#idle.pop() ?? (mayCreate() ? this.create(SLAB_BYTES) : null);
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
    private readonly allowance: Allowance,
    /** What the user can do when the budget is spent, other than raise it. */
    private readonly remedy: string,
  ) {}

  get medium(): Medium {
    return this.pool.medium;
  }

  get room(): number {
    return this.allowance.memory - this.#used;
  }

  get #used(): number {
    return this.allowance.overhead + this.#charged + this.#held.size * SLAB_BYTES;
  }

  allocate(): { handle: SlabHandle; capacity: number } {
    const handle = this.take();
    if (!handle) throw this.#outgrown();
    return { handle, capacity: SLAB_BYTES };
  }

  /** A slab, if that leaves `spare` bytes of the budget and the system has one to give. */
  take(spare = 0): ArrayBufferLike | null {
    const handle = this.room - spare >= SLAB_BYTES ? this.pool.take(() => this.#systemHas(SLAB_BYTES)) : null;
    if (handle) this.#held.add(handle);
    return handle;
  }

  free(slab: SlabHandle): void {
    if (this.#held.delete(slab as ArrayBufferLike)) this.pool.give(slab as ArrayBufferLike);
  }

  charge(bytes: number): void {
    this.#charged += bytes;
    if (bytes > 0 && (this.room < 0 || !this.#systemHas(bytes))) throw this.#outgrown();
  }

  async close(): Promise<void> {
    for (const slab of this.#held) this.free(slab);
  }

  #systemHas(bytes: number): boolean {
    if (this.#used <= LEAST_MEMORY) return true;
    const { platform } = this.pool;
    const { reserve } = this.allowance;
    return platform.ceiling() - bytes >= HEADROOM_BYTES && (reserve === 0 || platform.free() - bytes >= reserve);
  }

  #outgrown(): Error {
    const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;
    // A budget may be raised only as far as the ceiling.
    const capped = this.pool.ceiling() < this.#used / 2 + HEADROOM_BYTES;
    const what =
      this.room < SLAB_BYTES && !capped
        ? `its memory budget of ${megabytes(this.allowance.memory)}`
        : `the ${capped ? 'memory that the system allows' : 'free memory'}, at ${megabytes(this.#used)}`;
    return fault(
      'memory',
      `the search outgrew ${what}: ${capped ? '' : 'raise `memory`, or '}${this.remedy}`,
      'memory',
    );
  }
}

/** Lends `work` a store, and gives its slabs back to the pool however that ends. */
export async function withMemoryStore<T>(
  pool: SlabPool,
  allowance: Allowance,
  remedy: string,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const store = new MemoryStore(pool, allowance, remedy);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}
