import { fault } from '../../base/errors.js';
import type { Room } from '../../methods/budget.js';
import { Arena } from '../../methods/search/arena/arena.js';
import type { Executor } from '../../methods/search/batches/batch.js';
import { Crew } from '../../methods/search/crew.js';
import type { SearchHost } from '../../methods/search/host.js';
import { TUNING, type Tuning } from '../../methods/search/runtime.js';
import { SlabPool, withMemoryStore } from '../../methods/search/storage/memory-store.js';
import type { WorkHost } from './disk/work-host.js';
import { threadLimits } from './limits.js';
import { memoryMedium } from './memory-medium.js';
import { createRunner } from './runner.js';
import { ThreadHand } from './thread-hand.js';

const REMEDY = 'give `workDir` to spill to disk';
/** Up to this many, the calling thread is one of them. With more, feeding them is work enough for it. */
const FEW_THREADS = 4;

export function nodeSearchHost(room: Room, tuning: Partial<Tuning>): SearchHost {
  const pool = new SlabPool((bytes) => new SharedArrayBuffer(bytes), room, memoryMedium);
  const crew = new Crew(() => new ThreadHand());
  const runner = createRunner();
  let workHost: Promise<WorkHost> | undefined;

  function threadsFor(count: number): Executor | null {
    if (count === 1) return null;
    return count <= FEW_THREADS ? crew.executor(count - 1, true) : crew.executor(count, false);
  }

  return {
    ...threadLimits(),
    tuning: { ...TUNING, ...tuning },
    pool,
    // Under a limit on addresses, the arena's would be missed by the kernels that follow.
    arena: room.ceiling() === Infinity ? new Arena(room) : null,
    runner,
    async provide(resources, task, job, work) {
      const { threads, workDir, cluster } = resources;
      if (workDir !== undefined) {
        workHost ??= import('./disk/work-host.js').then(({ WorkHost }) => new WorkHost(pool, runner));
        return (await workHost).provide({ ...resources, workDir }, task, job, threadsFor(threads), work);
      }
      if (cluster !== undefined)
        throw fault('missing-field', '`cluster` needs `workDir`: a directory that the workers share', 'workDir');
      return withMemoryStore(pool, resources, REMEDY, (store) => work(store, threadsFor(threads)));
    },
    close: () => crew.close(),
  };
}
