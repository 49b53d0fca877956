// Any permutation of a tile's bits, without a branch. Round j fetches, for all 16 bytes of a lane at once, the bit that
// becomes their bit j: a shuffle brings the byte that holds it, and a mask picks it out.
import { LANE_PERMUTATION_BYTES, ROUND_BYTES } from './layout';
import { none } from './tile';

/** Shifts one more bit into the top of each byte of `done`, by an average with 0 or 255. A shuffle gives 0 for a position outside its lane. */
@inline function round(done: v128, at: usize, a: v128, b: v128, c: v128, d: v128): v128 {
  const positions = v128.load(at), mask = v128.load(at + 16);
  let bytes = i8x16.swizzle(a, positions);
  if (LANES > 1) bytes = v128.or(bytes, i8x16.swizzle(b, i8x16.sub(positions, i8x16.splat(16))));
  if (LANES > 2) bytes = v128.or(bytes, i8x16.swizzle(c, i8x16.sub(positions, i8x16.splat(32))));
  if (LANES > 3) bytes = v128.or(bytes, i8x16.swizzle(d, i8x16.sub(positions, i8x16.splat(48))));
  return i8x16.avgr_u(done, i8x16.eq(v128.and(bytes, mask), mask));
}

@inline function fourRounds(done: v128, at: usize, a: v128, b: v128, c: v128, d: v128): v128 {
  const two = round(round(done, at, a, b, c, d), at + ROUND_BYTES, a, b, c, d);
  return round(round(two, at + 2 * ROUND_BYTES, a, b, c, d), at + 3 * ROUND_BYTES, a, b, c, d);
}

/** Lane k of the tile a, b, c, d, permuted. */
@inline export function permuted(permutation: usize, k: i32, a: v128, b: v128, c: v128, d: v128): v128 {
  if (k >= LANES) return none();
  const at = permutation + k * LANE_PERMUTATION_BYTES;
  return fourRounds(fourRounds(none(), at, a, b, c, d), at + 4 * ROUND_BYTES, a, b, c, d);
}
