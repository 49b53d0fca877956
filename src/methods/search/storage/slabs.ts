import { SLAB_BYTES, type SlabHandle, type Store, spanOf } from './store.js';

/** Lists are appended to a slab, and it is freed when the last of them is released. */
export interface Slab {
  readonly handle: SlabHandle;
  readonly capacity: number;
  used: number;
  /** Its live extents, and one more while it is open for writing. */
  holders: number;
}

/** The bytes of one write. */
export interface Extent {
  readonly slab: Slab;
  readonly offset: number;
  readonly length: number;
}

/** With less room than this, a slab is not worth a batch. */
const LEAST_ROOM = SLAB_BYTES / 16;

/** Hands out the room in a store's slabs, and counts who holds each. */
export class Slabs {
  readonly #open: Slab[] = [];

  constructor(readonly store: Store) {}

  /** A slab with room, for one writer until it is put back. */
  open(): Slab {
    return this.#open.pop() ?? { ...this.store.allocate(), used: 0, holders: 1 };
  }

  /** `full` says that the writer ran out of room. */
  putBack(slab: Slab, full = false): void {
    const { grain = 1 } = this.store;
    slab.used = Math.ceil(slab.used / grain) * grain;
    if (full || slab.capacity - slab.used < LEAST_ROOM) this.#drop(slab);
    else this.#open.push(slab);
  }

  /** Takes note of the next write that was made to an open slab. */
  claim(slab: Slab, length: number): Extent | null {
    if (length === 0) return null;
    const offset = slab.used;
    slab.used += spanOf(length);
    slab.holders++;
    return { slab, offset, length };
  }

  release(extent: Extent | null): void {
    if (extent) this.#drop(extent.slab);
  }

  write(bytes: Uint8Array): Extent | null {
    if (bytes.length === 0) return null;
    const slab = this.open();
    const full = slab.used + spanOf(bytes.length) > slab.capacity;
    if (!full) this.store.medium.write(slab.handle, slab.used, bytes);
    const extent = full ? null : this.claim(slab, bytes.length);
    this.store.medium.flush();
    this.putBack(slab, full);
    return extent ?? this.write(bytes);
  }

  /** The bytes of the extents, one after another. */
  read(...extents: (Extent | null)[]): Uint8Array {
    const bytes = new Uint8Array(extents.reduce((length, extent) => length + (extent?.length ?? 0), 0));
    let at = 0;
    for (const extent of extents) {
      if (extent) this.store.medium.read(extent.slab.handle, extent.offset, bytes.subarray(at, at + extent.length));
      at += extent?.length ?? 0;
    }
    this.store.medium.flush();
    return bytes;
  }

  #drop(slab: Slab): void {
    if (--slab.holders === 0) this.store.free(slab.handle);
  }
}
