import { fault } from '../../base/errors.js';
import { Arena } from '../../methods/search/arena/arena.js';
import { Crew } from '../../methods/search/crew.js';
import type { SearchHost } from '../../methods/search/host.js';
import { TUNING } from '../../methods/search/runtime.js';
import { SlabPool, withMemoryStore } from '../../methods/search/storage/memory-store.js';
import { THREAD_BYTES } from '../../methods/search/threads.js';
import { Buffers } from './packing.js';
import type { TabRoom } from './room.js';
import { createRunner, memoryMedium } from './runner.js';
import { WorkerHand } from './worker-hand.js';

const REMEDY = 'take a smaller n, or run it in Node, which can spill to disk';
/** Each worker costs a tab megabytes, and one coordinator cannot feed more. */
const MOST_THREADS = 32;

export function browserSearchHost(room: TabRoom): SearchHost {
  function createSlab(bytes: number): ArrayBufferLike {
    const slab = crossOriginIsolated ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
    room.spend(bytes);
    return slab;
  }
  const pool = new SlabPool(createSlab, room, memoryMedium);
  const buffers = new Buffers();
  const crew = new Crew(() => new WorkerHand(buffers));

  return {
    cores: navigator.hardwareConcurrency,
    mostThreads: MOST_THREADS,
    threadBytes: THREAD_BYTES,
    tuning: TUNING,
    pool,
    arena: crossOriginIsolated ? new Arena(room) : null,
    runner: createRunner(),
    async provide(resources, _task, _job, work) {
      const field = (['workDir', 'cluster'] as const).find((name) => resources[name] !== undefined);
      if (field)
        throw fault('not-applicable', '`workDir` and `cluster` need Node: a browser searches in memory', field);
      const executor = resources.threads > 1 ? crew.executor(resources.threads - 1, true) : null;
      return withMemoryStore(pool, resources, REMEDY, (store) => work(store, executor));
    },
    close: () => crew.close(),
  };
}
