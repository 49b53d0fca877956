import type { Job } from '../../base/job.js';
import type { Budget } from '../budget.js';
import type { Arena } from './arena/arena.js';
import type { Executor } from './batches/batch.js';
import type { BatchRunner } from './batches/runner.js';
import type { Ledger } from './ledger.js';
import { PLAN_LIMITS, type PlanLimits } from './space/plan.js';
import type { Slabs } from './storage/slabs.js';

/** Sizes that change the speed and never the answer. Tests lower them to send small puzzles down every path. */
export interface Tuning extends PlanLimits {
  /** A layer of fewer bytes is updated on the calling thread: a round of messages would cost more. */
  readonly inlineBytes: number;
  /** The bytes of input to a batch. */
  readonly leastBatchBytes: number;
  readonly mostBatchBytes: number;
  /**
   * The thin search hands over when a layer has more records than `thinRecords`, and more than `thinSlope` times
   * its depth. Three pegs never do: their layers are now wide, now narrow, and far too many to update one by one.
   */
  readonly thinRecords: number;
  readonly thinSlope: number;
  /** A sweep of fewer states is over before the arena would be ready. */
  readonly arenaStates: number;
  /** Overrides the disks of the larger sweep behind the bounds, and bounds every tower; 0 bounds none. */
  readonly boundDisks?: number;
  /** Overrides the most disks in a group with an exact bound. */
  readonly exactDisks?: number;
  /** Makes a bounded search find a solution as long as the known one, which checks that the bounds keep it. */
  readonly findsKnown?: boolean;
}

export const TUNING: Tuning = {
  ...PLAN_LIMITS,
  inlineBytes: 200_000,
  leastBatchBytes: 300_000,
  mostBatchBytes: 6_000_000,
  thinRecords: 1000,
  thinSlope: 1,
  arenaStates: 2 ** 24,
};

/** What one search runs on. */
export interface Runtime {
  readonly job: Job;
  readonly slabs: Slabs;
  /** The calling thread's own runner. */
  readonly runner: BatchRunner;
  /** Null to run everything on the calling thread. */
  readonly executor: Executor | null;
  readonly threads: number;
  /** Null where the threads share no memory, or the lists may have to lie on disk. */
  readonly arena: Arena | null;
  readonly tuning: Tuning;
  readonly budget: Budget;
  readonly ledger: Ledger;
  /** The most that a thin search may take. */
  readonly thinBytes: number;
}
