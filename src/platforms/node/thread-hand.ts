import { createRequire } from 'node:module';
import type { Piscina } from 'piscina';
import { fault, type PegwiseError } from '../../base/errors.js';
import type { Shift } from '../../methods/search/arena/shift.js';
import { BATCHES_PER_WORKER, type Batch } from '../../methods/search/batches/batch.js';
import type { Hand } from '../../methods/search/crew.js';
import { notLoaded } from './own-files.js';
import type { Answer } from './thread.js';

/** A pool of one thread, so that a search can use as many as it wants of those that are running. */
export class ThreadHand implements Hand {
  #pool: Piscina | undefined;
  #failure: PegwiseError | undefined;

  get ended(): boolean {
    return this.#failure !== undefined;
  }

  async greet(): Promise<void> {
    try {
      this.#pool = startPool();
      await this.#pool.run(null);
    } catch (error) {
      this.#failure = notLoaded('a thread', error);
      await this.end();
    }
  }

  async run(batch: Batch | Shift): Promise<Int32Array> {
    if (this.#failure) throw this.#failure;
    const answer: Answer = await (this.#pool as Piscina).run(batch).catch((error: Error) => {
      throw fault('worker', `a thread failed: ${error.message}`);
    });
    if ('code' in answer) throw fault(answer.code, answer.message, answer.field);
    return answer;
  }

  async end(): Promise<void> {
    await this.#pool?.destroy();
  }
}

function startPool(): Piscina {
  // Not `import`: each of its steps would wait for a turn behind the search that is running on this thread.
  const { Piscina } = createRequire(import.meta.url)('piscina') as typeof import('piscina');
  const pool = new Piscina({
    filename: new URL('./thread.js', import.meta.url).href,
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: BATCHES_PER_WORKER,
    recordTiming: false,
    // A thread would otherwise inherit flags such as --input-type and --inspect, which break it.
    execArgv: [],
  });
  // A thread that dies between batches is replaced, and no search has lost anything.
  return pool.on('error', () => {});
}
