import { existsSync, readlinkSync, type Stats } from 'node:fs';
import { readdir, rm, stat, truncate, utimes, writeFile } from 'node:fs/promises';
import { hostname, uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fault } from '../../../base/errors.js';
import type { Job } from '../../../base/job.js';
import { readSystem } from '../limits.js';
import { notice } from '../notice.js';
import { fingerprintOf } from './work-files.js';

/** Machine, process and run. The file is empty until its run has won the directory. */
const LOCK_NAME = /^pegwise-([0-9a-f]{16})-(\d+)-[0-9a-f]{16}\.lock$/;
const HEARTBEAT_MILLISECONDS = 1000;
/** A run on another machine is dead after missing this many heartbeats. */
const MISSED_BEATS = 15;
/** How long a rival has to give way, if it must first see this run's heart beat. */
const RIVAL_MILLISECONDS = 3000;
const GLANCE_MILLISECONDS = 20;

/** Where a process's number means one process. Containers may share a hostname, and so may machines. */
const PROCESS_SPACE = '/proc/self/ns/pid';
const machine = fingerprintOf([
  hostname(),
  readSystem('/proc/sys/kernel/random/boot_id'),
  existsSync(PROCESS_SPACE) && readlinkSync(PROCESS_SPACE),
]);
/** A restarted container often gives its process the number that the dead one had. */
const heldHere = new Set<string>();

export interface Lock {
  /** False once another run has taken this one for dead. */
  held(): boolean;
  release(): Promise<void>;
}

/**
 * Each run adds a lock of its own and then looks for others, so two can never both go ahead. If they see each
 * other, the later name gives way. On one machine the system knows who is alive: a killed run is taken over at once,
 * and a suspended one never is.
 */
export async function lockDirectory(directory: string, run: string, job: Job, patience = MISSED_BEATS): Promise<Lock> {
  const own = `pegwise-${machine}-${process.pid}-${run}.lock`;
  const path = join(directory, own);
  // A beat that fails is a missed beat, and `held` tells what came of it.
  const beat = (): Promise<void> => utimes(path, new Date(), new Date()).catch(() => {});
  const heartbeat = setInterval(beat, HEARTBEAT_MILLISECONDS).unref();
  async function release(): Promise<void> {
    clearInterval(heartbeat);
    await rm(path, { force: true }).finally(() => heldHere.delete(own));
  }
  try {
    heldHere.add(own);
    await writeFile(path, '', { flag: 'wx' });
    for (const name of await readdir(directory)) {
      const [, its, pid] = LOCK_NAME.exec(name) ?? [];
      if (!its || name === own) continue;
      const other = join(directory, name);
      const alive = its === machine ? await livesHere(other, name, Number(pid)) : null;
      if ((alive ?? (await beats(other, patience, job))) && (name < own || (await stays(other, job)))) {
        const where = its === machine ? '' : ' on another machine or in another container';
        const remedy = 'wait for it, or give another `workDir`';
        throw fault('in-use', `${directory} is in use by process ${pid}${where}: ${remedy}`, 'workDir');
      }
      await rm(other, { force: true });
    }
    await truncate(path, 1);
  } catch (error) {
    await release();
    throw error;
  }
  return { held: () => existsSync(path), release };
}

/** Null if the lock has gone. */
const lookAt = (path: string): Promise<Stats | null> =>
  stat(path).catch((error) => (error.code === 'ENOENT' ? null : Promise.reject(error)));

const wait = (milliseconds: number, job: Job): Promise<void> =>
  sleep(milliseconds, undefined, { signal: job.signal }).catch(() => job.pace());

/** Null where the system cannot tell: the lock may be that of another thread of this process. */
async function livesHere(path: string, name: string, pid: number): Promise<boolean | null> {
  if (heldHere.has(name)) return true;
  const lastBeat = (await lookAt(path))?.mtimeMs ?? 0;
  const within = (seconds: number): boolean => lastBeat > Date.now() - 1000 * seconds;
  if (pid === process.pid) return within(process.uptime()) ? null : false;
  return within(uptime()) && isRunning(pid);
}

function isRunning(pid: number): boolean {
  try {
    // A killed process still takes signals until its parent collects it. Linux shows that as state Z.
    return process.kill(pid, 0) && !/\) Z [^)]*$/.test(readSystem(`/proc/${pid}/stat`));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Watches for a change, since two machines' clocks need not agree. */
async function beats(path: string, patience: number, job: Job): Promise<boolean> {
  const first = await lookAt(path);
  if (!first) return false;
  notice(`a run elsewhere left ${path}: watching for ${patience} s to see if it is alive`);
  for (let missed = 0; missed < patience; missed++) {
    await wait(HEARTBEAT_MILLISECONDS, job);
    const latest = await lookAt(path);
    if (latest?.mtimeMs !== first.mtimeMs) return latest !== null;
  }
  return false;
}

/** Whether a live rival keeps its lock, as it does if it looked before this run's was there. */
async function stays(path: string, job: Job): Promise<boolean> {
  for (let waited = 0; waited < RIVAL_MILLISECONDS; waited += GLANCE_MILLISECONDS) {
    const rival = await lookAt(path);
    if (rival?.size !== 0) return rival !== null;
    await wait(GLANCE_MILLISECONDS, job);
  }
  return true;
}
