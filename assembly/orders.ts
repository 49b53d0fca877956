// Tiles whose bits are the orders of a few pieces. No move stays inside such a tile; a route names a tile and,
// in its top 12 bits, what else happens: nothing (0), a permutation of the bits, or a link out of the shard.
//
// A tile's routes:   | those that leave the shard | at least one that is blocked | those that stay |
import { permuted } from './permute';
import { touch } from './scatter';
import { ACTION_SHIFT, BLOCKED_ACTION, channels, FIRST_LINK_ACTION, links, LANE_PERMUTATION_BYTES, reorders, routes } from './layout';
import { include, lane, none, numberOf, RECORD } from './tile';

@inline function targetOf(route: u32): usize {
  return touch(route & ((1 << ACTION_SHIFT) - 1));
}

@inline function copy(target: usize, source: usize): void {
  include(target, lane(source, 0), lane(source, 1), lane(source, 2), lane(source, 3));
}

/** These tiles have one lane. */
@inline function copyReordered(target: usize, source: usize, permutation: usize): void {
  include(target, permuted(permutation, 0, lane(source, 0), none(), none(), none()), none(), none(), none());
}

export function crossOrders(list: usize, end: usize): void {
  for (const row = channels * 4, lastRoute = routes + row - 4, permutations = reorders; list < end; list += RECORD) {
    for (let at = lastRoute + numberOf(list) * row; ; at -= 4) {
      const route = load<u32>(at), action = route >> ACTION_SHIFT;
      if (action == 0) copy(targetOf(route), list);
      else if (action < <u32>FIRST_LINK_ACTION) copyReordered(targetOf(route), list, permutations + action * LANE_PERMUTATION_BYTES);
      else break;
    }
  }
}

export function pullOrders(list: usize, end: usize, link: u32): void {
  for (const row = channels * 4, firstRoute = routes, linksByTile = links; list < end; list += RECORD) {
    const number = numberOf(list);
    if (!(load<u32>(linksByTile + (number << 2)) & (1 << link))) continue;
    for (let at = firstRoute + number * row; ; at += 4) {
      const route = load<u32>(at), action = route >> ACTION_SHIFT;
      if (action == FIRST_LINK_ACTION + link) copy(targetOf(route), list);
      else if (action == <u32>BLOCKED_ACTION) break;
    }
  }
}
