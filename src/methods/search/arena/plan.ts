// Which sweeps the arena takes, and the room that they need there.
import { type DiskRules, type Rules, stateBound } from '../../../model/rules.js';
import { isComplete, isPlain, isReversible, isSingle } from '../../../model/traits.js';
import type { Tuning } from '../runtime.js';
import { DiskSpace } from '../space/disk-space.js';
import { choosePlan, spaceOf } from '../space/plan.js';
import { lanesOf, type Plan, recordBytesOf, type Space } from '../space/space.js';
import { WIDE_DISKS, WideSpace } from '../space/wide-space.js';
import { EXIT_BYTES } from './layout.js';

/** The lists of a wide shard with this many digits stay in a core's own cache. */
const WIDE_TILE_DIGITS = 5;
/** Every shard is laid out before the sweep starts. */
const MOST_SHARDS = 8192;
/** Four gigabytes hold no more, whatever the symmetry. */
const MOST_STATES = 2 ** 40;
/** A thread's scratch and its spare slot take less than this, and so do all tables but the routes. */
const WORKSPACE_BYTES = 3 * 2 ** 20;

export const mayUseArena = (rules: Rules, { arenaStates }: Tuning): boolean =>
  (rules.kind === 'balls' ? isReversible(rules) : rules.pegs === 4 && isSingle(rules)) &&
  stateBound(rules) >= arenaStates &&
  stateBound(rules) <= MOST_STATES;

/** Null unless the tiles are of a kind that one of the arena's kernels takes. */
export function arenaSpaceOf(rules: Rules, symmetries: number, tuning: Tuning): Space | null {
  const chosen = choosePlan(rules, symmetries, tuning);
  if (rules.kind === 'balls') return spaceOf(chosen);
  const plan = chosen as Plan<DiskRules>;
  if (!plan.fills) return null;
  const tileDigits = Math.min(WIDE_TILE_DIGITS, plan.bitDigits + plan.tileDigits - WIDE_DISKS);
  if (tileDigits >= 0 && isComplete(rules) && isPlain(rules)) {
    return new WideSpace({ ...plan, bitDigits: WIDE_DISKS, tileDigits });
  }
  const space = new DiskSpace(plan);
  return lanesOf(space) === 2 && !space.contexts ? space : null;
}

/** With room for the one record that `gather` writes past a list's end. */
const listBytes = (records: number, bytes: number): number => Math.ceil(((records + 1) * bytes) / 64) * 64;

/** The room for a shard's list, and for its border. Balls have all of their tiles in the border. */
export function roomOf(space: Space): { slotBytes: number; borderBytes: number } {
  const [record, whole] = [recordBytesOf(space), listBytes(space.tiles, recordBytesOf(space))];
  if (!(space instanceof DiskSpace)) return { slotBytes: listBytes(0, record), borderBytes: whole };
  let leaving = 0;
  for (let link = 0; link < space.links; link++) leaving += space.channels.countClear(link, space.tileSizes);
  return { slotBytes: whole, borderBytes: listBytes(leaving, space instanceof WideSpace ? EXIT_BYTES : record) };
}

/** The most that a sweep takes: as if every shard had a full list at once. */
export function arenaBytesOf(space: Space, shards: number, threads: number): number {
  if (shards > MOST_SHARDS) return Infinity;
  const { slotBytes, borderBytes } = roomOf(space);
  const routeBytes = 4 * space.tiles * (space.plan.rules.moves.length + 2);
  const bookkeeping = 256 + space.tiles / 8 + 12 * space.links;
  return (threads + 1) * WORKSPACE_BYTES + routeBytes + shards * (bookkeeping + slotBytes + 2 * borderBytes);
}
