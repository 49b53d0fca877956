// What happens between two layers. One thread does it, while no update runs.
import { hasBit } from '../marks';
import { RECORD, TILE } from '../tile';
import { writeTables } from '../wide/tile';
import { BORDER, BORDER_END, EDGE_BYTES, EDGES, EDGES_END, EXHAUSTED, FIRST_TAKEN, FOUND, FREE_SLOT } from './layout';
import { FRESH_SLOT, GOAL_BYTES, GOAL_LAYER, goals, goalsEnd, LINKS, LIST, LIST_END, LISTED, NEWEST, NEXT_BORDER, NEXT_BORDER_END } from './layout';
import { NEXT_LINKS, OFFERED, PAUSED, queue, RUNNING, SHARD_BYTES, shards, shardsEnd, sizes, slotBytes, STATUS } from './layout';
import { UNFINISHED, WANTED, WEIGHT, WIDE } from './layout';
import { field, seed } from './update';

/** Gives a shard a slot, and an empty list there. A used slot comes first, as it is memory that was touched. */
function lodge(shard: usize): void {
  let slot = field(FREE_SLOT, 0);
  if (slot) store<u32>(FREE_SLOT, field(slot, 0));
  else {
    slot = field(FRESH_SLOT, 0);
    store<u32>(FRESH_SLOT, slot + slotBytes);
  }
  store<u32>(shard + LIST, slot);
  store<u32>(shard + LIST_END, slot);
}

/** Makes a shard's next layer its own. A shard that was not updated had an empty border, and still has. */
function commit(shard: usize): void {
  const border = field(shard, BORDER), end = field(shard, BORDER_END), slot = field(shard, LIST);
  store<u32>(shard + BORDER, field(shard, NEXT_BORDER));
  store<u32>(shard + BORDER_END, field(shard, NEXT_BORDER_END));
  store<u32>(shard + LINKS, field(shard, NEXT_BORDER_END) > field(shard, NEXT_BORDER) ? field(shard, NEXT_LINKS) : 0);
  store<u32>(shard + NEXT_BORDER, border);
  store<u32>(shard + NEXT_BORDER_END, end);
  if (field(shard, LISTED)) return;
  store<u32>(slot, field(FREE_SLOT, 0));
  store<u32>(FREE_SLOT, slot);
  store<u32>(shard + LIST, 0);
}

function isFed(shard: usize): bool {
  for (let edge = field(shard, EDGES), end = field(shard, EDGES_END); edge < end; edge += EDGE_BYTES) {
    if ((field(field(edge, 0), LINKS) >> field(edge, 4)) & 1) return true;
  }
  return false;
}

function listHolds(list: usize, end: usize, tile: usize, bit: usize): bool {
  for (; list < end; list += RECORD) if (field(list, TILE) == tile) return hasBit(list, bit);
  return false;
}

/** A state is in its shard's lists in the layer that reaches it. */
function reachesGoal(): bool {
  for (let goal = goals; goal < goalsEnd; goal += GOAL_BYTES) {
    const shard = field(goal, 0), tile = field(goal, 4), bit = field(goal, 8);
    if (!field(shard, LIST)) continue;
    if (listHolds(field(shard, LIST), field(shard, LIST_END), tile, bit)) return true;
    if (!WIDE && listHolds(field(shard, BORDER), field(shard, BORDER_END), tile, bit)) return true;
  }
  return false;
}

/** Ends the run, unless the host has. */
function halt(status: u32): void {
  atomic.cmpxchg<u32>(STATUS, RUNNING, status);
  atomic.notify(OFFERED);
}

/** Offers the threads an update for each shard that has a list, or a neighbour that may feed it. */
export function open(): void {
  let count: u32 = 0;
  for (let shard = shards; shard < shardsEnd; shard += SHARD_BYTES) {
    if (!field(shard, LIST)) {
      if (!field(shard, UNFINISHED) || !isFed(shard)) continue;
      lodge(shard);
    }
    store<u32>(queue + <usize>count * 4, shard);
    count++;
  }
  if (!count) return halt(EXHAUSTED);
  store<u32>(FIRST_TAKEN, load<u32>(OFFERED));
  atomic.add<u32>(OFFERED, count);
  atomic.notify(OFFERED);
}

/** Counts the layer whose updates are all done, and opens the next. */
export function close(): void {
  let size: u64 = 0;
  for (let at = queue, end = at + <usize>(load<u32>(OFFERED) - load<u32>(FIRST_TAKEN)) * 4; at < end; at += 4) {
    const shard = field(at, 0);
    size += <u64>field(shard, NEWEST) * <u64>field(shard, WEIGHT);
    commit(shard);
  }
  if (!size) return halt(EXHAUSTED);
  const found = load<u32>(FOUND) + 1;
  store<u64>(sizes + <usize>(found - 1) * 8, size);
  if (!load<u32>(GOAL_LAYER) && reachesGoal()) store<u32>(GOAL_LAYER, found);
  atomic.store<u32>(FOUND, found);
  if (found == load<u32>(WANTED)) halt(PAUSED);
  else open();
}

/** Makes one state the first layer. */
export function plant(shard: usize, tile: usize, bit: usize): void {
  if (WIDE) writeTables();
  lodge(shard);
  seed(shard, tile, bit);
  commit(shard);
}
