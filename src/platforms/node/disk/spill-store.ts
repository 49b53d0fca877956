import { fault } from '../../../base/errors.js';
import type { Job } from '../../../base/job.js';
import type { Resources } from '../../../methods/search/host.js';
import { MemoryStore, type SlabPool } from '../../../methods/search/storage/memory-store.js';
import {
  type Checkpoints,
  type Keep,
  type Saved,
  SLAB_BYTES,
  type SlabHandle,
  type Store,
} from '../../../methods/search/storage/store.js';
import { CHECKSUM_BYTES, FileMedium } from './file-medium.js';
import { SlabFiles } from './slab-files.js';
import type { Claim } from './work-directory.js';
import { HEADER_BYTES } from './work-files.js';

const FILE_BYTES = 4 * SLAB_BYTES;
/** A network file system may write back a whole page, so a late job must not share one with the next. */
const PAGE_BYTES = 4096;
/** Slabs are never given back to the system, so they leave this share of the budget for lists of shards to grow in. */
const BOOKKEEPING_SHARE = 1 / 8;

/** The search runs this many times as long as its last checkpoint took, before it takes another. */
const WORK_PER_SAVE = 20;
/** And for a tenth of its age, within these milliseconds. */
const LEAST_INTERVAL = { young: 250, old: 60_000 };

/** The file that checkpoints copy a slab in memory to. */
interface Copy {
  readonly name: string;
  /** Every list before this offset that a checkpoint could name is already there. */
  copied: number;
  end: number;
}

/** Slabs in memory up to the budget, and in a work directory past it. A cluster's slabs are all files. */
export class SpillStore implements Store, Checkpoints {
  readonly medium: FileMedium;
  readonly checkpoints: Checkpoints = this;
  readonly saved: Saved | undefined;
  readonly grain: number;
  readonly #memory: MemoryStore;
  readonly #files: SlabFiles;
  readonly #copies = new Map<SlabHandle, Copy>();
  readonly #budget: number;
  readonly #overhead: number;
  readonly #started = performance.now();
  #dueAt = this.#started + LEAST_INTERVAL.young;
  #charged = 0;

  constructor(
    claim: Claim,
    pool: SlabPool,
    resources: Resources,
    private readonly job: Job,
  ) {
    const { memory, overhead, cluster } = resources;
    this.medium = new FileMedium(claim.directory);
    this.saved = claim.saved;
    this.grain = cluster === undefined ? 1 : PAGE_BYTES;
    this.#memory = new MemoryStore(
      pool,
      { ...resources, memory: cluster === undefined ? memory : 0 },
      'take a smaller n',
    );
    this.#files = new SlabFiles(claim);
    this.#budget = memory;
    this.#overhead = overhead;
  }

  allocate(): { handle: SlabHandle; capacity: number } {
    const handle = this.#memory.take(Math.max(this.#charged, this.#budget * BOOKKEEPING_SHARE));
    return handle ? { handle, capacity: SLAB_BYTES } : { handle: this.#files.create(), capacity: FILE_BYTES };
  }

  free(slab: SlabHandle): void {
    const name = typeof slab === 'string' ? slab : this.#copies.get(slab)?.name;
    if (name) this.#files.free(name);
    this.#copies.delete(slab);
    this.#memory.free(slab);
  }

  charge(bytes: number): void {
    this.#charged += bytes;
    if (this.#overhead + this.#charged <= this.#budget) return;
    const megabytes = Math.round(this.#budget / 2 ** 20);
    throw fault(
      'memory',
      `the search's list of shards, which cannot spill, outgrew ${megabytes} MB: raise \`memory\` to resume`,
      'memory',
    );
  }

  due(): boolean {
    return performance.now() >= this.#dueAt;
  }

  async save(describe: (keep: Keep) => Iterable<unknown>): Promise<void> {
    const began = performance.now();
    const places = new Map<string, number>();
    const sizes = new Map<string, number>();
    const keep: Keep = (slab, offset, length) => {
      const name = typeof slab === 'string' ? slab : this.#copy(slab, offset, length);
      if (!places.has(name)) places.set(name, places.size);
      sizes.set(name, Math.max(sizes.get(name) ?? 0, HEADER_BYTES + offset + length + CHECKSUM_BYTES));
      return places.get(name) as number;
    };
    const { medium } = this;
    function* rows(): Generator<unknown> {
      yield* describe(keep);
      medium.flush();
    }
    await this.#files.commit(rows(), sizes, this.job);
    for (const copy of this.#copies.values()) copy.copied = copy.end;

    const now = performance.now();
    const least = Math.min(Math.max((now - this.#started) / 10, LEAST_INTERVAL.young), LEAST_INTERVAL.old);
    this.#dueAt = now + Math.max(least, WORK_PER_SAVE * (now - began));
  }

  async close(finished: boolean): Promise<void> {
    await this.#memory.close();
    await this.#files.close(finished);
    this.medium.flush();
  }

  /** Gives a list in memory a file, in which it has the same offset. */
  #copy(slab: ArrayBufferLike, offset: number, length: number): string {
    const copy = this.#copies.get(slab) ?? { name: this.#files.create(), copied: 0, end: 0 };
    this.#copies.set(slab, copy);
    if (offset >= copy.copied) this.medium.write(copy.name, offset, new Uint8Array(slab, offset, length));
    copy.end = Math.max(copy.end, offset + length);
    return copy.name;
  }
}
