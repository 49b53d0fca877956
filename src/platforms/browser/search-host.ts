import { badInput } from '../../base/errors.js';
import type { SearchHost } from '../../methods/search/host.js';
import { TUNING } from '../../methods/search/runtime.js';
import { SlabPool, withMemoryStore } from '../../methods/search/storage/memory-store.js';
import { createRunner, memoryMedium } from './runner.js';
import { Workers } from './workers.js';

const REMEDY = 'take a smaller n, or run it in Node, which can spill to disk';
const MOST_GIGABYTES = 4;
/** Only Chromium tells a page how much memory the device has. */
const ASSUMED_DEVICE_GIGABYTES = 3;

/** A browser kills a tab that takes too much, without warning, so the engine stops well short of that. */
function tabBytes(): number {
  const { deviceMemory = ASSUMED_DEVICE_GIGABYTES } = navigator as { deviceMemory?: number };
  return Math.min(deviceMemory / 2, MOST_GIGABYTES) * 2 ** 30;
}

export function browserSearchHost(): SearchHost {
  let available = tabBytes();
  const pool = new SlabPool(
    (bytes) => {
      const slab = crossOriginIsolated ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
      available -= bytes;
      return slab;
    },
    () => available,
    memoryMedium,
  );
  const workers = new Workers();

  return {
    cores: navigator.hardwareConcurrency,
    heapBytes: tabBytes() / 8,
    tuning: TUNING,
    pool,
    runner: createRunner(),
    async provide({ threads, memory, workDir, cluster }, _task, _job, work) {
      if (workDir !== undefined || cluster !== undefined) {
        throw badInput('workDir and cluster need Node: a browser searches in memory');
      }
      return withMemoryStore(pool, memory, REMEDY, (store) =>
        work(store, threads > 1 ? workers.executor(threads) : null),
      );
    },
    close: async () => workers.close(),
  };
}
