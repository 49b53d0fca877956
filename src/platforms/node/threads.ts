import { createRequire } from 'node:module';
import type { Piscina } from 'piscina';
import { runFailed } from '../../base/errors.js';
import { BATCHES_PER_WORKER, type Batch, type Executor } from '../../methods/search/batches/batch.js';

/** Up to this many, the calling thread is one of them. With more, feeding them is work enough for it. */
const FEW_THREADS = 4;

/** A pool of threads that starts when it is first wanted. Batches never wait on one another, so searches can share it. */
export class Threads implements Executor {
  #starting: Piscina | undefined;
  #pool: Piscina | undefined;
  #failure: Error | undefined;

  constructor(
    readonly workers: number,
    readonly callerHelps = false,
  ) {}

  /** For a search on that many threads in all. */
  static totalling(threads: number): Threads {
    return threads <= FEW_THREADS ? new Threads(threads - 1, true) : new Threads(threads);
  }

  ready(): boolean {
    this.#starting ??= this.#start();
    return this.#pool !== undefined || this.#failure !== undefined;
  }

  async run(batch: Batch): Promise<Int32Array> {
    const outcomes: Int32Array | string = await (this.#pool?.run(batch) ?? Promise.reject(this.#failure)).catch(
      (error: Error) => `a thread failed: ${error.message}`,
    );
    if (typeof outcomes === 'string') throw runFailed(outcomes);
    return outcomes;
  }

  async close(): Promise<void> {
    await this.#starting?.destroy();
  }

  #start(): Piscina {
    // Not `import`: each of its steps would wait for a turn behind the search that is running on this thread.
    const { Piscina } = createRequire(import.meta.url)('piscina') as typeof import('piscina');
    const pool = new Piscina({
      filename: new URL('./thread.js', import.meta.url).href,
      minThreads: this.workers,
      maxThreads: this.workers,
      concurrentTasksPerWorker: BATCHES_PER_WORKER,
      recordTiming: false,
      // A thread would otherwise inherit flags such as --input-type and --inspect, which break it.
      execArgv: [],
    });
    // A thread that dies between batches is replaced, and no search has lost anything.
    pool.on('error', () => {});
    pool.run(null).then(
      () => {
        this.#pool = pool;
      },
      (error: Error) => {
        this.#failure = error;
      },
    );
    return pool;
  }
}
