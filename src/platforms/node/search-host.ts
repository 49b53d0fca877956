import { availableParallelism } from 'node:os';
import { getHeapStatistics } from 'node:v8';
import { badInput } from '../../base/errors.js';
import type { SearchHost } from '../../methods/search/host.js';
import { TUNING, type Tuning } from '../../methods/search/runtime.js';
import { SlabPool, withMemoryStore } from '../../methods/search/storage/memory-store.js';
import type { WorkHost } from './disk/work-host.js';
import { memoryMedium } from './memory-medium.js';
import { createRunner } from './runner.js';
import { Threads } from './threads.js';

const REMEDY = 'raise `memory`, or give `workDir` to spill to disk';

export function nodeSearchHost(tuning: Partial<Tuning>): SearchHost {
  const pool = new SlabPool((bytes) => new SharedArrayBuffer(bytes), process.availableMemory, memoryMedium);
  const pools = new Map<number, Threads>();
  const runner = createRunner();
  let workHost: Promise<WorkHost> | undefined;

  function threadsFor(count: number): Threads | null {
    if (count === 1) return null;
    if (!pools.has(count)) pools.set(count, Threads.totalling(count));
    return pools.get(count) as Threads;
  }

  return {
    cores: availableParallelism(),
    heapBytes: getHeapStatistics().heap_size_limit / 3,
    tuning: { ...TUNING, ...tuning },
    pool,
    runner,
    async provide(resources, task, job, work) {
      const { threads, memory, workDir, cluster } = resources;
      if (workDir !== undefined) {
        workHost ??= import('./disk/work-host.js').then(({ WorkHost }) => new WorkHost(pool, runner));
        return (await workHost).provide({ ...resources, workDir }, task, job, threadsFor(threads), work);
      }
      if (cluster !== undefined) throw badInput('`cluster` needs `workDir`: a directory that the workers share');
      return withMemoryStore(pool, memory, REMEDY, (store) => work(store, threadsFor(threads)));
    },
    async close() {
      await Promise.all(Array.from(pools.values(), (each) => each.close()));
    },
  };
}
