import type { Shift } from '../arena/shift.js';
import type { SlabHandle } from '../storage/store.js';

/** What an update does with one list. */
export const Role = {
  /** The shard's own layer: add its successors, and in the end remove the layer itself. */
  expand: 0,
  /** A neighbour's layer: add what leaves it by the link, under the symmetry. */
  pull: 1,
  /** Add the list itself, under the symmetry. */
  add: 2,
  /** Keep only what is in this list too. */
  intersect: 3,
  /** Remove these states, which were seen before. */
  seen: 4,
  /** Not a list but a bit for each tile, set where all of its states were seen. */
  finished: 5,
  /** Not lists but a bound for each value of a tile's high digits, from `Input.link` on, and of its low digits. */
  highBounds: 6,
  lowBounds: 7,
} as const;

export type Role = (typeof Role)[keyof typeof Role];

/**
 * An update in a program is UPDATE_FIELDS words, followed by INPUT_FIELDS for each input. With bounds, it keeps the
 * tiles whose two add up to at most `slack`.
 */
export const Update = { inputs: 0, beneathLow: 1, beneathHigh: 2, slack: 3 } as const;
export const UPDATE_FIELDS = 4;
export const Input = { role: 0, slab: 1, offset: 2, length: 3, link: 4, symmetry: 5 } as const;
export const INPUT_FIELDS = 6;

/** An update's outcome. The last four are the lengths of its writes, which follow one another in the output slab. */
export const Outcome = { states: 0, links: 1, interior: 2, border: 3, seen: 4, finished: 5 } as const;
export const OUTCOME_FIELDS = 6;

/** Updates of some shards: all that a worker needs, as plain data. Running it twice writes the same bytes. */
export interface Batch {
  /** A `Plan` as JSON, which is also the name under which a thread keeps its kernel. */
  readonly plan: string;
  /** Whether each update also writes its shard's history. */
  readonly remembers: boolean;
  readonly program: Int32Array;
  /** The first is the output. */
  readonly slabs: readonly SlabHandle[];
  /** The room in the output slab. */
  readonly offset: number;
  readonly end: number;
}

/** A worker gets its next batch while it runs one, so that it never waits for a message. */
export const BATCHES_PER_WORKER = 2;

/** Runs batches: on this thread, on others, or on other machines. */
export interface Executor {
  /** The threads that it runs batches on, not counting the caller's. */
  readonly workers: number;
  /** Whether the calling thread is to take batches too. It needs no start, and its batches need no message. */
  readonly callerHelps: boolean;
  /** Whether `run` would start at once. The first call may begin to start the workers. */
  ready(): boolean;
  /** The outcomes of the updates, as far as the output had room. Once it settles, nothing more is written in memory. */
  run(batch: Batch | Shift, signal: AbortSignal): Promise<Int32Array>;
}
