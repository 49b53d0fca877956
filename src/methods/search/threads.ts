import { MAX_THREADS } from '../options.js';

/** A thread's heap and kernel. */
export const THREAD_BYTES = 16 * 2 ** 20;
/** The most of a budget that threads take. The slabs that they are writing to take half as much again. */
const THREADS_SHARE = 1 / 4;

export interface ThreadLimits {
  readonly cores: number;
  /** No request gets more. */
  readonly mostThreads: number;
  /** What each thread beyond the caller's takes of the budget. */
  readonly threadBytes: number;
}

/** Threads never change an answer, so a search takes fewer than were asked for rather than fail. */
export function fitThreads({ cores, mostThreads, threadBytes }: ThreadLimits, bytes: number, wanted = cores): number {
  return Math.min(wanted, mostThreads, MAX_THREADS, 1 + Math.floor((bytes * THREADS_SHARE) / threadBytes));
}
