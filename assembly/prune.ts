// Drops the tiles that are too far from the goal to matter, from the lists that `gather` has just made.
import { borderEnd, interiorEnd, links, report } from './layout';
import { countInto, lane, none, numberOf, RECORD, TILE, total, write } from './tile';

/** What `pruneList` leaves. */
let keptEnd: usize = 0;
let keptLinks: u32 = 0;

function pruneList(list: usize, end: usize, high: usize, low: usize, lowCount: usize, slack: i32): u32 {
  let counts = none(), kept = list, used: u32 = 0;
  for (; list < end; list += RECORD) {
    const number = numberOf(list), upper = number / lowCount;
    if (<i32>load<u8>(high + upper) + <i32>load<u8>(low + number - upper * lowCount) > slack) continue;
    const a = lane(list, 0), b = lane(list, 1), c = lane(list, 2), d = lane(list, 3);
    write(kept, a, b, c, d);
    store<u32>(kept + TILE, number);
    kept += RECORD;
    counts = countInto(counts, a, b, c, d);
    used |= load<u32>(links + (number << 2));
  }
  keptEnd = kept;
  keptLinks = used;
  return total(counts);
}

/**
 * `low` has a u8 for each of the `lowCount` values of a tile's low digits, and `high` one for each value of the
 * others. A tile is kept if its two add up to at most `slack`. Returns the number of states kept.
 */
export function prune(interior: usize, border: usize, high: usize, low: usize, lowCount: usize, slack: i32): u32 {
  const inInterior = pruneList(interior, interiorEnd, high, low, lowCount, slack), interiorKept = keptEnd;
  const inBorder = pruneList(border, borderEnd, high, low, lowCount, slack);
  report(interiorKept, keptEnd, keptLinks);
  return inInterior + inBorder;
}
