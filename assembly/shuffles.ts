// Moves inside a tile of four disks on four pegs. A bit's position is four digits of two bits, and a move XORs
// one digit with 1, 2 or 3:
//
//   position bit    7  | 6  5  4  3 | 2  1  0
//                 lane |    byte    |   bit
//   digit           3    3  2  2  1   1  0  0
//
// So digit 0 moves inside a nibble, by a lookup of 16, and each of the other nine XORs is one shuffle, followed
// by the mask of the states that this move may lead to. XOR 1 on digit 2 and on digit 3 share a shuffle: the first
// needs the high bits of digits 1 and 2 to differ and the second to agree, so they never lead to the same byte.
import { BYTES_SHARED, BYTES_XOR_1, BYTES_XOR_4, BYTES_XOR_6, BYTES_XOR_8, HIGH_NIBBLES, LOW_NIBBLES, NIBBLE_MASK } from './layout';
import { DIGIT_1_XOR_1, DIGIT_1_XOR_2, DIGIT_1_XOR_3, DIGIT_2_XOR_2, DIGIT_2_XOR_3, DIGIT_3_XOR_2, DIGIT_3_XOR_3, SHARED_XOR_1 } from './layout';
import { flags, lookup, scratch } from './layout';
import { include, lane, none, numberOf, RECORD, setBit, TILE } from './tile';

@inline export function usesShuffles(): bool {
  return LANES == 2 && lookup == 0;
}

@inline function vector(address: usize): v128 {
  return v128.load(address);
}

@inline function anyOfMasked(x: v128, y: v128, z: v128, xMask: v128, yMask: v128, zMask: v128): v128 {
  return v128.or(v128.or(v128.and(x, xMask), v128.and(y, yMask)), v128.and(z, zMask));
}

@inline function digits0And1(bits: v128, low: v128, high: v128, nibble: v128, xor1: v128, p: v128, q: v128, r: v128): v128 {
  const upper = i8x16.shr_u(bits, 4), swapped = v128.or(i8x16.shl(bits, 4), upper);
  const digit0 = v128.or(i8x16.swizzle(low, v128.and(bits, nibble)), i8x16.swizzle(high, upper));
  return v128.or(digit0, anyOfMasked(swapped, i8x16.swizzle(bits, xor1), i8x16.swizzle(swapped, xor1), p, q, r));
}

@inline function digit2(bits: v128, xor4: v128, xor6: v128, q: v128, r: v128): v128 {
  return v128.or(v128.and(i8x16.swizzle(bits, xor4), q), v128.and(i8x16.swizzle(bits, xor6), r));
}

@inline function digit3(bits: v128, otherLane: v128, shared: v128, xor8: v128, p: v128, q: v128, r: v128): v128 {
  return anyOfMasked(i8x16.swizzle(bits, shared), otherLane, i8x16.swizzle(otherLane, xor8), p, q, r);
}

@inline function anyOf(x: v128, y: v128, z: v128): v128 {
  return v128.or(v128.or(x, y), z);
}

@inline function grown(bits: v128, otherLane: v128, k: i32): v128 {
  return anyOf(
    digits0And1(bits, vector(LOW_NIBBLES), vector(HIGH_NIBBLES), vector(NIBBLE_MASK), vector(BYTES_XOR_1), vector(DIGIT_1_XOR_1), vector(DIGIT_1_XOR_2), vector(DIGIT_1_XOR_3)),
    digit2(bits, vector(BYTES_XOR_4), vector(BYTES_XOR_6), vector(DIGIT_2_XOR_2), vector(DIGIT_2_XOR_3)),
    digit3(bits, otherLane, vector(BYTES_SHARED), vector(BYTES_XOR_8), lane(SHARED_XOR_1, k), lane(DIGIT_3_XOR_2, k), lane(DIGIT_3_XOR_3, k)),
  );
}

/** Adds the states of lanes a and b, and their successors. */
@inline export function includeShuffled(target: usize, a: v128, b: v128): void {
  include(target, grown(a, b, 0), grown(b, a, 1), none(), none());
}

/** `grow` of scatter.ts. This is the hottest loop of all, so it keeps the vectors in registers, as V8 would not. */
export function growShuffled(list: usize, end: usize, finished: usize): u32 {
  const area = scratch, marks = flags;
  const low = vector(LOW_NIBBLES), high = vector(HIGH_NIBBLES), nibble = vector(NIBBLE_MASK);
  const xor1 = vector(BYTES_XOR_1), xor4 = vector(BYTES_XOR_4), xor6 = vector(BYTES_XOR_6), xor8 = vector(BYTES_XOR_8), shared = vector(BYTES_SHARED);
  const p1 = vector(DIGIT_1_XOR_1), q1 = vector(DIGIT_1_XOR_2), r1 = vector(DIGIT_1_XOR_3), q2 = vector(DIGIT_2_XOR_2), r2 = vector(DIGIT_2_XOR_3);
  const pA = lane(SHARED_XOR_1, 0), qA = lane(DIGIT_3_XOR_2, 0), rA = lane(DIGIT_3_XOR_3, 0);
  const pB = lane(SHARED_XOR_1, 1), qB = lane(DIGIT_3_XOR_2, 1), rB = lane(DIGIT_3_XOR_3, 1);
  let count: u32 = 0;
  for (; list < end; list += RECORD) {
    const number = numberOf(list), tile = area + number * TILE;
    // In integers, because the vector units are the bottleneck.
    if ((load<i64>(list) & load<i64>(list + 8) & load<i64>(list + 16) & load<i64>(list + 24)) == -1) {
      setBit(finished, number);
      count++;
      continue;
    }
    const a = lane(list, 0), b = lane(list, 1);
    const smallA = digits0And1(a, low, high, nibble, xor1, p1, q1, r1);
    const smallB = digits0And1(b, low, high, nibble, xor1, p1, q1, r1);
    v128.store(tile, anyOf(smallA, digit2(a, xor4, xor6, q2, r2), digit3(a, b, shared, xor8, pA, qA, rA)));
    v128.store(tile + 16, anyOf(smallB, digit2(b, xor4, xor6, q2, r2), digit3(b, a, shared, xor8, pB, qB, rB)));
    store<u8>(marks + number, 1);
  }
  return count;
}
