// The search for thin layers, where a call for each layer would cost more than the layer: the shards in reach
// stay dense in memory, each in a slot, and the loop over layers runs here.
//
// A cell is a tile of some slot, numbered slot << slotShift | tile:   | offered for the next layer | seen |
import { keepLegal } from './colours';
import { includeLookedUp } from './lookup';
import { includeShuffled, usesShuffles } from './shuffles';
import { ANY_MASK, channels, CLOSED, colouredPegs, HEADER_BYTES, HEADER_LINKS, routes, tiles, UNKNOWN } from './layout';
import { any, countInto, erase, include, lane, masked, maskOf, none, numberOf, RECORD, TILE, total, write } from './tile';

const CELL: usize = 2 * TILE;

export let cells: usize = 0;
export let headers: usize = 0;
export let slotShift: usize = 0;

// Each layer is a list whose numbers are cells, and follows the one before.
export let earlier: usize = 0;
export let layer: usize = 0;
export let layerEnd: usize = 0;
/** The next record of the layer to expand. */
export let cursor: usize = 0;
/** u32: the cells that have been offered states. A cell may stand there twice. */
export let offers: usize = 0;
export let offersEnd: usize = 0;
/** u32: where the size of the next layer goes. */
export let sizes: usize = 0;
/** Pairs of u32: the byte that shows a goal as seen, and its bit. */
export let goals: usize = 0;
export let goalsEnd: usize = 0;

@inline function headerOf(cell: usize): usize {
  return headers + (cell >> slotShift) * HEADER_BYTES;
}

@inline function anyGoalSeen(): bool {
  for (let goal = goals; goal < goalsEnd; goal += 8) if (load<u8>(load<u32>(goal)) & load<u32>(goal + 4)) return true;
  return false;
}

/**
 * Advances until `sizesEnd` or `listsEnd` is reached, a layer is empty or longer than `longest` bytes, or a goal is
 * seen; then it returns 0. Where it lacks a neighbour it returns the address of that link, for the host to fill
 * before it calls again.
 */
export function advance(sizesEnd: usize, listsEnd: usize, longest: usize): usize {
  const area = cells, firstOffer = offers, tileBits = (<usize>1 << slotShift) - 1;
  let record = cursor, end = layerEnd, offer = offersEnd, size = sizes;
  let list = layer, before = earlier;
  let missing: usize = 0;
  do {
    for (; record < end; record += RECORD) {
      const cell = numberOf(record), a = lane(record, 0), b = lane(record, 1), c = lane(record, 2), d = lane(record, 3);
      if (usesShuffles()) includeShuffled(area + cell * CELL, a, b);
      else includeLookedUp(area + cell * CELL, record);
      store<u32>(offer, cell);
      offer += 4;
      if (!any(masked(a, ANY_MASK, 0), masked(b, ANY_MASK, 1), masked(c, ANY_MASK, 2), masked(d, ANY_MASK, 3))) continue;
      const tile = cell & tileBits, firstOwn = offer - 4;
      for (let channel: usize = 0, count = channels; channel < count; channel++) {
        const mask = maskOf(channel);
        const w = masked(a, mask, 0), x = masked(b, mask, 1), y = masked(c, mask, 2), z = masked(d, mask, 3);
        if (!any(w, x, y, z)) continue;
        const route = <usize>load<u16>(routes + ((tile * count + channel) << 1));
        let target = cell - tile + route;
        if (route >= tiles) {
          if (route == tiles) continue;
          const link = headerOf(cell) + HEADER_LINKS + (channel << 2), first = load<i32>(link);
          if (first == CLOSED) continue;
          if (first == UNKNOWN) {
            // This record is expanded again from its start, which does no harm.
            missing = link;
            offer = firstOwn;
            break;
          }
          target = <usize>first + tile;
        }
        include(area + target * CELL, w, x, y, z);
        store<u32>(offer, target);
        offer += 4;
      }
      if (missing) break;
    }
    if (missing) break;

    before = list;
    list = end;
    let counts = none();
    for (let at = firstOffer; at < offer; at += 4) {
      const cell = <usize>load<u32>(at), offered = area + cell * CELL, seen = offered + TILE;
      if (colouredPegs) keepLegal(offered, cell & tileBits, load<u64>(headerOf(cell)));
      const a = v128.andnot(lane(offered, 0), lane(seen, 0)), b = v128.andnot(lane(offered, 1), lane(seen, 1));
      const c = v128.andnot(lane(offered, 2), lane(seen, 2)), d = v128.andnot(lane(offered, 3), lane(seen, 3));
      erase(offered);
      if (!any(a, b, c, d)) continue;
      include(seen, a, b, c, d);
      write(end, a, b, c, d);
      store<u32>(end + TILE, cell);
      end += RECORD;
      counts = countInto(counts, a, b, c, d);
    }
    offer = firstOffer;
    store<u32>(size, total(counts));
    size += 4;
  } while (size < sizesEnd && end < listsEnd && end - list - 1 < longest && !anyGoalSeen());
  cursor = record;
  layer = list;
  layerEnd = end;
  earlier = before;
  offersEnd = offer;
  sizes = size;
  return missing;
}

export function sawGoal(): bool {
  return anyGoalSeen();
}

/** The number of states seen in the slot that starts at this cell. */
export function countSeen(first: usize): u32 {
  let counts = none();
  for (let seen = cells + first * CELL + TILE, end = seen + tiles * CELL; seen < end; seen += CELL) {
    counts = countInto(counts, lane(seen, 0), lane(seen, 1), lane(seen, 2), lane(seen, 3));
  }
  return total(counts);
}
