// How many disks the sweeps behind the bounds take.
import type { DiskRules, Rules } from '../../../model/rules.js';
import type { Runtime, Tuning } from '../runtime.js';
import { recordBytesOf, type Space } from '../space/space.js';

/** By pegs: the fewest disks whose search bounds make quicker. Three pegs have layers too thin to gain. */
const LEAST_DISKS = [Infinity, Infinity, Infinity, Infinity, 18, 16, 14, 14, 13];
const MOST_EXACT_STATES = 2 ** 23;

/** This depends on the rules alone, so that no option changes which solution is given. */
export const boundsPay = ({ n, pegs }: Rules, { boundDisks }: Tuning): boolean =>
  boundDisks === undefined ? n >= LEAST_DISKS[pegs] : pegs > 3 && n > 1 && boundDisks > 0;

/** The disks of the larger sweep. One more makes it `pegs` times dearer, and the search several times cheaper. */
export function boundDisks(space: Space, symmetries: number, { tuning, budget }: Runtime): number {
  const { n, pegs } = space.plan.rules;
  if (tuning.boundDisks !== undefined) return Math.min(tuning.boundDisks, n - 1);
  let disks = Math.round(n * 0.65);
  const bytesOf = (count: number): number => (pegs ** count / symmetries / space.bits) * recordBytesOf(space);
  while (bytesOf(disks) > budget.bytes / 2) disks--;
  return disks;
}

/** The most disks in a group with an exact bound. Its sweep must cost little beside the larger one. */
export function exactDisks({ pegs }: DiskRules, disks: number, { exactDisks }: Tuning): number {
  return exactDisks ?? Math.min(disks - 4, Math.floor(Math.log(MOST_EXACT_STATES) / Math.log(pegs)));
}
