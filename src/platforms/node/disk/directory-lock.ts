import { existsSync, readFileSync } from 'node:fs';
import { readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname, uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { badInput } from '../../../base/errors.js';
import type { Job } from '../../../base/job.js';
import { notice } from '../notice.js';
import { fingerprintOf } from './work-files.js';

/** Machine, process and run. The file is empty, so it is never seen half written. */
const LOCK_NAME = /^pegwise-([0-9a-f]{16})-(\d+)-[0-9a-f]{16}\.lock$/;
const HEARTBEAT_MILLISECONDS = 1000;
/** A run on another machine is dead after missing this many heartbeats. */
const MISSED_BEATS = 15;

const machine = fingerprintOf(hostname());
/** A restarted container often gives its process the number that the dead one had. */
const heldHere = new Set<string>();

export interface Lock {
  /** False once another run has taken this one for dead. */
  held(): boolean;
  release(): Promise<void>;
}

/**
 * Each run adds a lock of its own and then looks for others, so two can never both go ahead. On one machine the
 * system knows who is alive: a killed run is taken over at once, and a suspended one never is.
 */
export async function lockDirectory(directory: string, run: string, job: Job, patience = MISSED_BEATS): Promise<Lock> {
  const own = `pegwise-${machine}-${process.pid}-${run}.lock`;
  const path = join(directory, own);
  // A beat that fails is a missed beat, and `held` tells what came of it.
  const beat = (): Promise<void> => utimes(path, new Date(), new Date()).catch(() => {});
  const heartbeat = setInterval(beat, HEARTBEAT_MILLISECONDS).unref();
  async function release(): Promise<void> {
    clearInterval(heartbeat);
    heldHere.delete(own);
    await rm(path, { force: true });
  }
  try {
    heldHere.add(own);
    await writeFile(path, '', { flag: 'wx' });
    for (const name of await readdir(directory)) {
      const [, its, pid] = LOCK_NAME.exec(name) ?? [];
      if (!its || name === own) continue;
      const other = join(directory, name);
      if (await (its === machine ? livesHere(other, name, Number(pid)) : beats(other, patience, job))) {
        const where = its === machine ? '' : ' on another machine';
        throw badInput(`${directory} is in use by process ${pid}${where}: wait for it, or give another \`workDir\``);
      }
      await rm(other, { force: true });
    }
  } catch (error) {
    await release();
    throw error;
  }
  return { held: () => existsSync(path), release };
}

/** Null if the lock has gone. */
const lastBeat = (path: string): Promise<number | null> =>
  stat(path).then(
    ({ mtimeMs }) => mtimeMs,
    (error) => (error.code === 'ENOENT' ? null : Promise.reject(error)),
  );

async function livesHere(path: string, name: string, pid: number): Promise<boolean> {
  if (pid === process.pid) return heldHere.has(name);
  const booted = Date.now() - 1000 * uptime();
  return ((await lastBeat(path)) ?? 0) > booted && isRunning(pid);
}

function isRunning(pid: number): boolean {
  try {
    // A killed process still takes signals until its parent collects it. Linux shows that as state Z.
    if (process.platform === 'linux') return !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    return process.kill(pid, 0);
  } catch (error) {
    return !['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code as string);
  }
}

/** Watches for a change, since two machines' clocks need not agree. */
async function beats(path: string, patience: number, job: Job): Promise<boolean> {
  const first = await lastBeat(path);
  notice(`a run on another machine left ${path}: watching for ${patience} s to see if it is alive`);
  for (let missed = 0; missed < patience; missed++) {
    await sleep(HEARTBEAT_MILLISECONDS, undefined, { signal: job.signal }).catch(() => job.pace());
    const latest = await lastBeat(path);
    if (latest === null || latest !== first) return latest !== null;
  }
  return false;
}
