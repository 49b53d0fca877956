/** A slab as a thread or a machine is told of it: the memory itself, or the name of a file. */
export type SlabHandle = ArrayBufferLike | string;

/** A slab holds at least this, which is more than any one step writes. */
export const SLAB_BYTES = 4 * 2 ** 20;

/** Moves bytes between slabs and a kernel, wherever the steps run. */
export interface Medium {
  /** Fills `target` with what one `write` put at this offset. */
  read(slab: SlabHandle, offset: number, target: Uint8Array): void;
  write(slab: SlabHandle, offset: number, source: Uint8Array): void;
  /** Ends a batch: what it wrote can now be read from anywhere. */
  flush(): void;
}

/** The room that a write takes: aligned, for fast copies, and with four bytes for a medium's checksum. */
export const spanOf = (bytes: number): number => (bytes + 11) & ~7;

/** Where one search's slabs come from. */
export interface Store {
  readonly medium: Medium;
  /** Throws when the search has outgrown its budget. */
  allocate(): { handle: SlabHandle; capacity: number };
  free(slab: SlabHandle): void;
  /** Counts memory that the search holds outside slabs against its budget, and throws past that. */
  charge(bytes: number): void;
  /** Each writer starts at a multiple of this, where writers must not share a page. */
  readonly grain?: number;
  /** Only a store that outlives its process has these. */
  readonly checkpoints?: Checkpoints;
  /** Frees every slab. `finished` says that the search ran to its end. */
  close(finished: boolean): Promise<void>;
}

/** Keeps one write for a checkpoint, and returns the place of its file among the checkpoint's `files`. */
export type Keep = (slab: SlabHandle, offset: number, length: number) => number;

export interface Saved {
  readonly files: readonly string[];
  rows(): Iterable<unknown>;
}

export interface Checkpoints {
  /** What the last run of this task saved, if any did. */
  readonly saved: Saved | undefined;
  /** Whether enough has been done to be worth saving. */
  due(): boolean;
  /** Saves JSON values, one by one: a large search has more of them than one string can hold. */
  save(describe: (keep: Keep) => Iterable<unknown>): Promise<void>;
}

/** The medium for slabs in memory. `copy` gets two views of one length. */
export const mediumWith = (copy: (target: Uint8Array, source: Uint8Array) => void): Medium => ({
  read: (slab, offset, target) => copy(target, new Uint8Array(slab as ArrayBufferLike, offset, target.length)),
  write: (slab, offset, source) => copy(new Uint8Array(slab as ArrayBufferLike, offset, source.length), source),
  flush() {},
});
