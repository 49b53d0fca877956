import type { Job } from '../../../base/job.js';
import type { Executor } from '../../../methods/search/batches/batch.js';
import type { BatchRunner } from '../../../methods/search/batches/runner.js';
import type { Resources } from '../../../methods/search/host.js';
import type { SlabPool } from '../../../methods/search/storage/memory-store.js';
import type { Store } from '../../../methods/search/storage/store.js';
import type { Cluster } from '../cluster/coordinator.js';
import { createTeller } from '../notice.js';
import type { ThreadBatch } from '../thread.js';
import { SpillStore } from './spill-store.js';
import { prepareDirectory, WorkDirectory } from './work-directory.js';

/** The part of a search host that only searches with a work directory load. */
export class WorkHost {
  readonly #directories = new Map<string, WorkDirectory>();
  /** A command may run many searches, and need not hear the same from each. */
  readonly #tell = createTeller();

  constructor(
    private readonly pool: SlabPool,
    private readonly runner: BatchRunner,
  ) {}

  async provide<T>(
    resources: Resources & { workDir: string },
    task: object,
    job: Job,
    threads: Executor | null,
    work: (store: Store, executor: Executor | null) => Promise<T>,
  ): Promise<T> {
    const directory = await prepareDirectory(resources.workDir);
    const home = this.#directories.get(directory) ?? new WorkDirectory(directory);
    this.#directories.set(directory, home);
    const store = new SpillStore(await home.claim(task, job), this.pool, resources, job);
    const here: Executor = {
      workers: threads?.workers ?? 1,
      callerHelps: threads?.callerHelps ?? false,
      ready: () => threads?.ready() ?? false,
      run: (batch, signal) =>
        threads?.ready()
          ? threads.run({ ...batch, directory } as ThreadBatch, signal)
          : this.runner.run(batch, store.medium),
    };
    let cluster: Cluster | undefined;
    let finished = false;
    try {
      if (resources.cluster !== undefined) {
        const { joinCluster } = await import('../cluster/coordinator.js');
        cluster = await joinCluster(resources.cluster, directory, here, this.#tell, job.signal);
      }
      const result = await work(store, cluster ?? here);
      finished = true;
      return result;
    } finally {
      await cluster?.close();
      await store.close(finished);
    }
  }
}
