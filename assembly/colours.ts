// A move from a legal state keeps the colour rule exactly when it ends in a legal state. So the kernels move
// as if there were no colours, and then drop what is illegal.
import { clashes, COLOUR_BITS, colouredPegs, ends, ENDS_BYTES, LOWEST_ENDS, palettes } from './layout';
import { lane, masked, none, TILE, write } from './tile';

/** Keeps the legal states of tile `number`. `beneath` has a byte for each peg: the colour on top of the shard. */
@inline export function keepLegal(tile: usize, number: usize, beneath: u64): void {
  let a = lane(tile, 0), b = lane(tile, 1), c = lane(tile, 2), d = lane(tile, 3);
  let highest = load<u64>(ends + number * ENDS_BYTES);
  let lowest = load<u64>(ends + number * ENDS_BYTES + LOWEST_ENDS);
  let clash: u32 = 0;
  for (let peg: usize = 0, pegs = colouredPegs; peg < pegs; peg++, beneath >>= 8, highest >>= 8, lowest >>= 8) {
    const under = <usize>beneath & 255, top = <usize>highest & 255;
    clash |= load<u8>(clashes + (under << COLOUR_BITS) + (<usize>lowest & 255));
    const palette = palettes + (select<usize>(top, under, top) * 8 + peg) * TILE;
    a = masked(a, palette, 0);
    b = masked(b, palette, 1);
    c = masked(c, palette, 2);
    d = masked(d, palette, 3);
  }
  if (clash) write(tile, none(), none(), none(), none());
  else write(tile, a, b, c, d);
}
