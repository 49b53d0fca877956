// A sweep whose lists all lie in the arena. Nothing is copied, and the kernel itself shares out each layer among the
// threads, so the host only counts. It saves no checkpoint, and gives up no states.
import { stateBound } from '../../../model/rules.js';
import type { State } from '../../../model/state.js';
import type { Task } from '../../../model/task.js';
import { Tally } from '../../tally.js';
import { Folding, groupKeeping } from '../folding.js';
import type { Runtime } from '../runtime.js';
import { Shards } from '../shards.js';
import { Kernel } from '../space/kernel.js';
import { kernelOf, type Space } from '../space/space.js';
import { type SweepPlan, startTally } from '../sweeping.js';
import { THREAD_BYTES } from '../threads.js';
import { Watch } from '../watch.js';
import { furnish, LAYERS_PER_RUN } from './furnish.js';
import * as Layout from './layout.js';
import { arenaBytesOf, arenaSpaceOf, mayUseArena, roomOf } from './plan.js';
import { type Shift, work } from './shift.js';

/** A worker's shifts end, so that other searches get their turn. The caller's are short, to start the next soon. */
const SHIFT_MILLISECONDS = { worker: 200, caller: 2 };

/** Null if the arena does not take this sweep. */
export async function sweepInArena(
  { rules, start, goals }: Pick<Task, 'rules' | 'start' | 'goals'>,
  { symmetry, maxDepth, listsLayers }: Pick<SweepPlan, 'symmetry' | 'maxDepth' | 'listsLayers'>,
  runtime: Runtime,
): Promise<Tally | null> {
  const { arena, threads, runner, ledger, tuning, budget } = runtime;
  if (!arena || maxDepth === 0 || !mayUseArena(rules, tuning)) return null;
  const group = groupKeeping(rules, [[start]], symmetry);
  const space = arenaSpaceOf(rules, group.length, tuning);
  if (!space) return null;
  const room = Math.min(arena.room, budget.bytes - (threads - 1) * THREAD_BYTES);
  const fits = (shards: number): boolean => arenaBytesOf(space, shards, threads) <= room;
  if (!fits(Number(stateBound(rules)) / space.bits / space.tiles / group.length)) return null;

  return arena.lend(async (memory) => {
    const folding = new Folding(space, group);
    const shards = new Shards(space, folding, ledger);
    try {
      if (!fits(await exploreAll(shards, space, start, runtime))) return null;
      const name = kernelOf(space, 'arena');
      const kernel = new Kernel(await runner.loadModule(name), space, memory);
      const shifts = furnish(kernel, { folding, shards, start, goals, threads })
        .slice(1)
        .map((globals) => ({ kernel: name, memory, globals, milliseconds: SHIFT_MILLISECONDS.worker }));
      shards.close();
      return await run(kernel, shifts, startTally(new Tally(listsLayers, budget), [start], goals), maxDepth, runtime);
    } finally {
      shards.close();
    }
  });
}

/** Returns the number of shards. The workers start meanwhile. */
async function exploreAll(shards: Shards, space: Space, start: State, { job, executor }: Runtime): Promise<number> {
  executor?.ready();
  let count = 0;
  shards.reach(space.locate(start).shard);
  for (const shard of shards.all()) {
    shards.explore(shard, -1, 0);
    if (++count % 256 === 0) await job.pace();
  }
  return count;
}

/** `shifts` has one for each thread but this. */
async function run(kernel: Kernel, shifts: Shift[], tally: Tally, maxDepth: number, runtime: Runtime): Promise<Tally> {
  const { job, executor, ledger } = runtime;
  const { words } = kernel;
  const sizes = new BigUint64Array(words.buffer, kernel.address('sizes'), LAYERS_PER_RUN);
  const watch = new Watch(job, stateBound(kernel.space.plan.rules), null);
  const read = (address: number): number => Atomics.load(words, address / 4);
  const { slotBytes, borderBytes } = roomOf(kernel.space);
  let [counted, over, fresh] = [0, false, read(Layout.FRESH_SLOT)];
  let failure: { error: unknown } | undefined;
  let pumps: Promise<void>[] = [];

  async function pump(shift: Shift): Promise<void> {
    try {
      while (!over) await executor?.run(shift, job.signal);
    } catch (error) {
      failure ??= { error };
    }
  }
  /** So that the sweep stops, as any search does, if others have taken the memory that it has yet to touch. */
  function chargeSlots(): void {
    const slots = (read(Layout.FRESH_SLOT) - fresh) / slotBytes;
    fresh += slots * slotBytes;
    ledger.charge(slots * (slotBytes + 2 * borderBytes));
  }
  function resume(): void {
    counted = 0;
    words[Layout.FOUND / 4] = 0;
    words[Layout.WANTED / 4] = Math.min(LAYERS_PER_RUN, maxDepth - tally.depth);
    Atomics.store(words, Layout.STATUS / 4, Layout.RUNNING);
    kernel.call.open();
  }

  try {
    for (resume(); !failure; await job.pause()) {
      if (pumps.length === 0 && executor?.ready()) pumps = shifts.map(pump);
      work(kernel, SHIFT_MILLISECONDS.caller);
      const status = read(Layout.STATUS);
      for (const found = read(Layout.FOUND); counted < found; ) {
        tally.add(sizes[counted++]);
        if (counted === read(Layout.GOAL_LAYER)) tally.goal ??= tally.depth;
      }
      if (status === Layout.EXHAUSTED || (status === Layout.PAUSED && tally.depth === maxDepth)) return tally;
      if (status === Layout.PAUSED) resume();
      chargeSlots();
      await watch.note(tally.depth, tally.states, tally.profile);
    }
    throw failure.error;
  } finally {
    // The arena may be lent again only once no thread writes to it.
    over = true;
    Atomics.store(words, Layout.STATUS / 4, Layout.STOPPED);
    Atomics.notify(new Int32Array(words.buffer), Layout.OFFERED / 4);
    await Promise.all(pumps);
  }
}
