// What a search and its workers share: the way to Redis, the queue's name, and the form of a job.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { badInput, runFailed } from '../../../base/errors.js';
import { VERSION } from '../../../base/version.js';
import type { Batch } from '../../../methods/search/batches/batch.js';
import { diskError, fingerprintOf, randomId } from '../disk/work-files.js';

const IDENTITY_FILE = 'pegwise.cluster';
const RECONNECT_MILLISECONDS = 500;
export const ANSWER_MILLISECONDS = 5000;

/** A batch as JSON. Its slabs are names in the shared directory, wherever each machine mounts that. */
export interface BatchJob extends Omit<Batch, 'program'> {
  readonly program: number[];
}

export interface Link {
  readonly bullmq: typeof import('bullmq');
  readonly redis: Redis;
  /** The URL without its user and password. No message holds more of it than this. */
  readonly address: string;
}

function addressOf(url: string): string {
  const { protocol, host, pathname = '', hash, search } = URL.parse(url) ?? {};
  // A bare / ? or # in a password would push the start of it into the host.
  if (/^rediss?:$/.test(protocol ?? '') && host && /^(\/\d*)?$/.test(pathname) && !`${search}${hash}`.includes('@')) {
    return `${protocol}//${host}${pathname}`;
  }
  throw badInput('the cluster must be a URL such as redis://host:6379 or redis://:password@host, percent-encoded');
}

async function loadLibraries(): Promise<[Link['bullmq'], { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw badInput('a cluster needs two more packages beside pegwise: npm install bullmq ioredis');
  }
}

/** Fails if Redis does not answer now. Once connected, the link reconnects for as long as it takes. */
export async function connect(url: string, signal: AbortSignal): Promise<Link> {
  const address = addressOf(url);
  const [bullmq, { Redis }] = await loadLibraries();
  const redis = new Redis(url, {
    retryStrategy: () => RECONNECT_MILLISECONDS,
    maxRetriesPerRequest: null,
    // A server that hangs would otherwise hold up the exit.
    disconnectTimeout: 0,
  });
  const settled = new AbortController();
  const failure = await new Promise<string | null>((resolve) => {
    redis.once('ready', () => resolve(null));
    // This stays, as ioredis prints the errors that nobody hears. Later ones show as a lost connection.
    redis.on('error', (error: NodeJS.ErrnoException) => resolve(error.code ?? error.message));
    signal.addEventListener('abort', () => resolve('cancelled'), { signal: settled.signal });
    setTimeout(resolve, ANSWER_MILLISECONDS, 'no answer').unref();
  });
  settled.abort();
  if (failure === null) return { bullmq, redis, address };
  redis.disconnect();
  signal.throwIfAborted();
  throw runFailed(`cannot reach Redis at ${address}: ${failure}`);
}

/**
 * Each shared directory has its own queue, named after a random number that lies in it, and after the release.
 * So a worker is given only jobs whose files it can see, and whose bytes any other worker would write the same.
 */
export async function queueOf(directory: string): Promise<string> {
  const path = join(directory, IDENTITY_FILE);
  try {
    await writeFile(path, `${randomId()}\n`, { flag: 'wx' }).catch((error) => {
      if (error.code !== 'EEXIST') throw error;
    });
    // It is empty for a moment while another process makes it.
    const identity = (await readFile(path, 'utf8')) || (await sleep(500).then(() => readFile(path, 'utf8')));
    return `pegwise-${fingerprintOf([VERSION, identity])}`;
  } catch (error) {
    throw diskError(directory, error);
  }
}
