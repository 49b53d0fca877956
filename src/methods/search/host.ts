import { pastLimit } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import type { Rules } from '../../model/rules.js';
import { LEAST_MEMORY } from '../budget.js';
import { bytesOf, MAX_THREADS, type SearchOptions } from '../options.js';
import type { Executor } from './batches/batch.js';
import type { BatchRunner } from './batches/runner.js';
import type { Runtime, Tuning } from './runtime.js';
import type { SlabPool } from './storage/memory-store.js';
import { Slabs } from './storage/slabs.js';
import type { Store } from './storage/store.js';

const MAX_SEARCHED_DISKS = 1000;
/** WebAssembly ends at 4 GiB, and one layer may take a thin search well past its limit. */
const MOST_THIN_BYTES = 1.5 * 2 ** 30;

/** `SearchOptions`, checked, with the defaults filled in. */
export interface Resources {
  readonly threads: number;
  readonly memory: number;
  readonly workDir: string | undefined;
  readonly cluster: string | undefined;
}

/** What searches need from Node or from a browser. */
export interface SearchHost {
  readonly cores: number;
  readonly heapBytes: number;
  readonly tuning: Tuning;
  readonly pool: SlabPool;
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
  const { threads, workDir, cluster } = options;
  const memory = options.memory === undefined ? undefined : bytesOf(options.memory);
  const resources: Resources = {
    threads: threads ?? Math.min(host.cores, MAX_THREADS),
    memory: memory ?? Math.max(host.pool.safeBudget, LEAST_MEMORY),
    workDir,
    cluster,
  };
  const { runner, tuning, heapBytes } = host;
  const thinBytes = Math.min(resources.memory / 2, host.pool.safeBudget / 2, MOST_THIN_BYTES);
  return host.provide(resources, task, job, (store, executor) =>
    search({ job, slabs: new Slabs(store), runner, executor, tuning, heapBytes, thinBytes }),
  );
}
