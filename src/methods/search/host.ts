import { pastLimit } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import type { Rules } from '../../model/rules.js';
import { budgetOf } from '../budget.js';
import type { SearchOptions } from '../options.js';
import type { Arena } from './arena/arena.js';
import type { Executor } from './batches/batch.js';
import type { BatchRunner } from './batches/runner.js';
import { Ledger } from './ledger.js';
import type { Runtime, Tuning } from './runtime.js';
import type { Allowance, SlabPool } from './storage/memory-store.js';
import { Slabs } from './storage/slabs.js';
import type { Store } from './storage/store.js';
import { fitThreads, type ThreadLimits } from './threads.js';

const MAX_SEARCHED_DISKS = 1000;
/** WebAssembly ends at 4 GiB, and one layer may take a thin search well past its limit. */
const MOST_THIN_BYTES = 1.5 * 2 ** 30;
/** Without a `memory` of its own, a search stops when others have left the system only this much. */
const MOST_RESERVE_BYTES = 128 * 2 ** 20;
const RESERVE_SHARE = 0.1;

/** `SearchOptions`, checked, with the defaults filled in. */
export interface Resources extends Allowance {
  readonly threads: number;
  readonly workDir: string | undefined;
  readonly cluster: string | undefined;
}

/** What searches need from Node or from a browser. */
export interface SearchHost extends ThreadLimits {
  readonly tuning: Tuning;
  readonly pool: SlabPool;
  readonly arena: Arena | null;
  readonly runner: BatchRunner;
  /** `task` is plain data that tells this search from any other. `work` must be done with both when it settles. */
  provide<T>(
    resources: Resources,
    task: object,
    job: Job,
    work: (store: Store, executor: Executor | null) => Promise<T>,
  ): Promise<T>;
  close(): Promise<void>;
}

/** Gives one search its store and its threads. */
export async function runSearch<T>(
  host: SearchHost,
  task: { rules: Rules },
  options: SearchOptions,
  job: Job,
  search: (runtime: Runtime) => Promise<T>,
): Promise<T> {
  if (task.rules.n > MAX_SEARCHED_DISKS) throw pastLimit(`a search takes at most ${MAX_SEARCHED_DISKS} disks`);
  const { threads: wanted, memory, workDir, cluster } = options;
  const { pool, runner, tuning } = host;
  const budget = budgetOf(pool, memory);
  const { bytes, heapBytes } = budget;
  const threads = fitThreads(host, bytes, wanted);
  const resources: Resources = {
    threads,
    memory: bytes,
    overhead: (threads - 1) * host.threadBytes,
    reserve: memory === undefined ? Math.min(MOST_RESERVE_BYTES, pool.free() * RESERVE_SHARE) : 0,
    workDir,
    cluster,
  };
  const thinBytes = Math.min(bytes / 2, MOST_THIN_BYTES);
  return host.provide(resources, task, job, (store, executor) =>
    search({
      job,
      slabs: new Slabs(store),
      runner,
      executor,
      threads,
      arena: workDir === undefined ? host.arena : null,
      tuning,
      budget,
      ledger: new Ledger(store, heapBytes),
      thinBytes,
    }),
  );
}
