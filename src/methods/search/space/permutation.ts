import { LANE_PERMUTATION_BYTES, ROUND_BYTES } from './layout.js';

const OUTSIDE = 255;

/** What assembly/permute.ts needs to take each bit i to `images[i]`. */
export function permutationOf(images: ArrayLike<number>): Uint8Array {
  const rounds = new Uint8Array(Math.ceil(images.length / 128) * LANE_PERMUTATION_BYTES).fill(OUTSIDE);
  for (let bit = 0; bit < images.length; bit++) {
    const image = images[bit];
    const at = (image >> 7) * LANE_PERMUTATION_BYTES + (image & 7) * ROUND_BYTES + ((image >> 3) & 15);
    rounds[at] = bit >> 3;
    rounds[at + ROUND_BYTES / 2] = 1 << (bit & 7);
  }
  return rounds;
}
