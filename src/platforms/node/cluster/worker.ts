import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'bullmq';
import { readRequest } from '../../../base/fields.js';
import { MAX_THREADS, SEARCH_FIELDS } from '../../../methods/options.js';
import { BATCHES_PER_WORKER } from '../../../methods/search/batches/batch.js';
import { prepareDirectory } from '../disk/work-directory.js';
import { createTeller } from '../notice.js';
import type { ThreadBatch } from '../thread.js';
import { Threads } from '../threads.js';
import { type BatchJob, connect, type Link, queueOf } from './link.js';

/** A job takes milliseconds and may run twice, so it is handed on soon after its worker falls silent. */
const STALLS = { lockDuration: 2000, stalledInterval: 1000, maxStalledCount: 5, runRetryDelay: 500 };
const CHECK_MILLISECONDS = 1000;

export interface WorkerRequest {
  cluster: string;
  workDir: string;
  threads?: number;
}

/** Runs the jobs of one directory's searches until the signal aborts. Returns how many it ran. */
export async function serve(request: WorkerRequest, signal: AbortSignal): Promise<number> {
  const count = readRequest('worker', SEARCH_FIELDS, request).threads ?? Math.min(availableParallelism(), MAX_THREADS);
  const directory = await prepareDirectory(request.workDir);
  const link = await connect(request.cluster, signal);
  const threads = new Threads(count);
  const tell = createTeller();
  const serving = `serving ${directory} through ${link.address} on ${count} thread${count === 1 ? '' : 's'}`;
  const lost = (): void => tell(`lost Redis at ${link.address}: waiting for it to come back`);
  let jobs = 0;
  let worker: Worker | undefined;

  async function run(job: BatchJob): Promise<number[]> {
    const batch: ThreadBatch = { ...job, program: Int32Array.from(job.program), directory };
    const outcomes = await threads.run(batch);
    jobs++;
    return Array.from(outcomes);
  }

  try {
    link.redis.on('close', lost).on('ready', () => tell(serving));
    while (!threads.ready()) await sleep(10);
    while (!signal.aborted) {
      // The queue changes when somebody empties the directory.
      const queue = await queueOf(directory).catch((error) => (worker ? worker.name : Promise.reject(error)));
      if (queue !== worker?.name) {
        await worker?.close(true);
        worker = startWorker(link, queue, count, run);
        worker.on('ready', () => tell(serving));
        worker.on('failed', (_, error) => signal.aborted || tell(`a job failed: ${error.message}`));
      }
      await sleep(CHECK_MILLISECONDS, undefined, { signal }).catch(() => {});
    }
    return jobs;
  } finally {
    // BullMQ hands any job under way to another worker.
    await worker?.close(true);
    link.redis.off('close', lost).disconnect();
    await threads.close();
  }
}

function startWorker(
  { bullmq, redis }: Link,
  queue: string,
  threads: number,
  run: (job: BatchJob) => Promise<number[]>,
): Worker {
  const options = { ...STALLS, connection: redis, name: String(threads), concurrency: BATCHES_PER_WORKER * threads };
  // These errors are lost connections and lost locks, and BullMQ recovers from both.
  return new bullmq.Worker(queue, (job) => run(job.data), options).on('error', () => {});
}
