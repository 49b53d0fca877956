// Moves inside a tile by a lookup for each byte, which can express any rule.
import { lookup, usedBytes } from './layout';
import { lane, TILE, write } from './tile';

/** Writes a, b, c, d together with the successors of the states in `source`. */
@inline export function writeLookedUp(target: usize, source: usize, a: v128, b: v128, c: v128, d: v128): void {
  let rows = lookup;
  for (let byte = source, end = source + usedBytes; byte < end; byte++, rows += 256 * TILE) {
    const row = rows + <usize>load<u8>(byte) * TILE;
    a = v128.or(a, lane(row, 0));
    b = v128.or(b, lane(row, 1));
    c = v128.or(c, lane(row, 2));
    d = v128.or(d, lane(row, 3));
  }
  write(target, a, b, c, d);
}

@inline export function includeLookedUp(target: usize, source: usize): void {
  writeLookedUp(target, source, lane(target, 0), lane(target, 1), lane(target, 2), lane(target, 3));
}
