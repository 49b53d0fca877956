import type { Move } from './move.js';
import type { State } from './state.js';

/** What a method knows about the way from a start to a reachable goal. Each part is worked out when asked for. */
export interface Solution {
  readonly distance: bigint;
  readonly status: 'optimal' | 'upper-bound';
  /** One solution of that length, in batches. A batch is valid only until the next is asked for. */
  moves(): AsyncIterable<Uint8Array>;
  /** Move `k` of that same solution, from 1, and the state after it. */
  step(k: bigint): Promise<{ move: Move; state: State }>;
  /** The number of optimal solutions. */
  count(): Promise<bigint>;
  /** Every first move of an optimal solution. */
  next(): Promise<Move[]>;
}
