// How many disks the sweeps behind the bounds take.
import type { DiskRules, Rules } from '../../../model/rules.js';
import type { Runtime, Tuning } from '../runtime.js';
import { recordBytesOf, type Space } from '../space/space.js';

/**
 * By pegs, as measured. `least` is the fewest disks whose search the bounds make quicker, and `first` the disks of the
 * larger sweep then. It takes `rise` more for each further disk. Three pegs have layers too thin to gain.
 */
const SIZES: Record<number, { least: number; first: number; rise: number } | undefined> = {
  4: { least: 17, first: 11.6, rise: 0.8 },
  5: { least: 15, first: 8.7, rise: 0.75 },
  6: { least: 14, first: 8.3, rise: 0.76 },
  7: { least: 13, first: 7.05, rise: 0.68 },
  8: { least: 13, first: 7.6, rise: 0.64 },
};
const MOST_EXACT_STATES = 2 ** 21;

/** This depends on the rules alone, so that no option changes which solution is given. */
export const boundsPay = ({ n, pegs }: Rules, { boundDisks }: Tuning): boolean =>
  boundDisks === undefined ? n >= (SIZES[pegs]?.least ?? Infinity) : pegs > 3 && n > 1 && boundDisks > 0;

/** The disks of the larger sweep. One more makes it `pegs` times dearer, and the search up to twice as cheap. */
export function boundDisks(space: Space, symmetries: number, { tuning, budget }: Runtime): number {
  const { n, pegs } = space.plan.rules;
  if (tuning.boundDisks !== undefined) return Math.min(tuning.boundDisks, n - 1);
  const { least, first, rise } = SIZES[pegs] as NonNullable<(typeof SIZES)[number]>;
  let disks = Math.min(Math.round(first + rise * (n - least)), n - 1);
  const bytesOf = (count: number): number => (pegs ** count / symmetries / space.bits) * recordBytesOf(space);
  while (bytesOf(disks) > budget.bytes / 2) disks--;
  return disks;
}

/** The most disks in a group with an exact bound. Its sweep must cost little beside the larger one. */
export function exactDisks({ pegs }: DiskRules, disks: number, { exactDisks }: Tuning): number {
  return exactDisks ?? Math.min(disks - 4, Math.floor(Math.log(MOST_EXACT_STATES) / Math.log(pegs)));
}
