// Which sweeps the arena takes, and the room that they need there.
import { type DiskRules, type Rules, stateBound } from '../../../model/rules.js';
import { isComplete, isPlain, isSingle } from '../../../model/traits.js';
import type { Tuning } from '../runtime.js';
import { DiskSpace } from '../space/disk-space.js';
import { choosePlan } from '../space/plan.js';
import { lanesOf, type Plan, recordBytesOf } from '../space/space.js';
import { WIDE_DISKS, WideSpace } from '../space/wide-space.js';
import { EXIT_BYTES } from './layout.js';

/** The lists of a wide shard with this many digits stay in a core's own cache. */
const WIDE_TILE_DIGITS = 5;
/** The tables, and a thread's scratch with its spare slot, take less than this. */
const THREAD_BYTES = 3 * 2 ** 20;
/** Beside its slot and its borders, a shard takes less than this. */
const SHARD_BYTES = 5000;

export const mayUseArena = (rules: Rules, { arenaStates }: Tuning): rules is DiskRules =>
  rules.pegs === 4 && isSingle(rules) && stateBound(rules) >= arenaStates;

/** Null unless the tiles fill, and have the width of one of the arena's kernels. */
export function arenaSpaceOf(rules: DiskRules, symmetries: number, tuning: Tuning): DiskSpace | null {
  const plan = choosePlan(rules, symmetries, tuning) as Plan<DiskRules>;
  if (!plan.fills) return null;
  const tileDigits = Math.min(WIDE_TILE_DIGITS, plan.bitDigits + plan.tileDigits - WIDE_DISKS);
  if (tileDigits >= 0 && isComplete(rules) && isPlain(rules)) {
    return new WideSpace({ ...plan, bitDigits: WIDE_DISKS, tileDigits });
  }
  const space = new DiskSpace(plan);
  return lanesOf(space) === 2 && !space.contexts ? space : null;
}

const inCacheLines = (bytes: number): number => Math.ceil(bytes / 64) * 64;

/** The room for a shard's list. `gather` writes one record past a list's end. */
export const slotBytesOf = (space: DiskSpace): number => inCacheLines((space.tiles + 1) * recordBytesOf(space));

/** The room for its border. A tile leaves by a link only if all of its disks lie on the other two pegs. */
export function borderBytesOf(space: DiskSpace): number {
  const { channels, tileSizes, links } = space;
  let leaving = 1;
  for (let link = 0; link < links; link++) leaving += channels.countClear(link, tileSizes);
  return inCacheLines(leaving * (space instanceof WideSpace ? EXIT_BYTES : recordBytesOf(space)));
}

/** The most that a sweep takes: as if every shard had a full list at once. */
export const arenaBytesOf = (space: DiskSpace, shards: number, threads: number): number =>
  (threads + 1) * THREAD_BYTES + shards * (SHARD_BYTES + slotBytesOf(space) + 2 * borderBytesOf(space));
