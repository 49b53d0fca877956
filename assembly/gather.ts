// The second half of a shard's update: the scratch area is read back into lists, and left empty.
import { keepLegal } from './colours';
import { colouredPegs, flags, FULL, links, report, scratch, SPARE, tiles } from './layout';
import { setBit, takeFlags } from './marks';
import { any, countInto, erase, exclude, holdsAny, lane, none, numberOf, RECORD, TILE, total, write } from './tile';

@inline function gatherWith(coloured: bool, interior: usize, border: usize, finished: usize, beneath: u64): u32 {
  const area = scratch, marks = flags, linksByTile = links;
  let counts = none(), used: u32 = 0;
  for (let first: usize = 0, count = tiles; first < count; first += 64) {
    const flagged = takeFlags(marks + first);
    if (!flagged) continue;
    const done = load<u64>(finished + (first >> 3));
    for (let bits = flagged & done; bits; bits &= bits - 1) erase(area + (first + <usize>ctz(bits)) * TILE);
    for (let bits = flagged & ~done; bits; bits &= bits - 1) {
      const number = first + <usize>ctz(bits), tile = area + number * TILE;
      if (coloured) keepLegal(tile, number, beneath);
      const a = lane(tile, 0), b = lane(tile, 1), c = lane(tile, 2), d = lane(tile, 3);
      erase(tile);
      counts = countInto(counts, a, b, c, d);
      // An empty tile is written too, and then overwritten: a branch could not be predicted, and V8 makes one of `select`.
      const own = load<u32>(linksByTile + (number << 2)), leaves = <usize>(<i32>(own | (0 - own)) >> 31);
      const record = interior ^ ((interior ^ border) & leaves);
      write(record, a, b, c, d);
      store<u32>(record + TILE, number);
      const length = RECORD * <usize>any(a, b, c, d);
      border += length & leaves;
      interior += length & ~leaves;
      used |= own;
    }
  }
  report(interior, border, used);
  return total(counts);
}

/**
 * Moves the legal states of the scratch into two sorted lists: the tiles that can leave the shard, which are all
 * that its neighbours read, and the rest. It leaves out the tiles that have a bit in `finished`, whose states have
 * all been seen. Returns the number of states.
 */
export function gather(interior: usize, border: usize, finished: usize, beneathLow: u32, beneathHigh: u32): u32 {
  if (colouredPegs) return gatherWith(true, interior, border, finished, (<u64>beneathHigh << 32) | beneathLow);
  return gatherWith(false, interior, border, finished, 0);
}

/** Sets the bit in `finished` for each tile of a list whose legal states are all in the scratch. */
export function markFinished(list: usize, end: usize, finished: usize, beneathLow: u32, beneathHigh: u32): void {
  for (; list < end; list += RECORD) {
    const number = numberOf(list);
    write(SPARE, lane(FULL, 0), lane(FULL, 1), lane(FULL, 2), lane(FULL, 3));
    if (colouredPegs) keepLegal(SPARE, number, (<u64>beneathHigh << 32) | beneathLow);
    exclude(SPARE, scratch + number * TILE);
    if (!holdsAny(SPARE)) setBit(finished, number);
  }
}
