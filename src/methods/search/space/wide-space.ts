import { range, sum } from '../../../base/lists.js';
import type { State } from '../../../model/state.js';
import { mapPeg, type Symmetry } from '../../../model/symmetry.js';
import { writeRoutes } from './disk-layout.js';
import { DiskSpace } from './disk-space.js';
import type { Kernel } from './kernel.js';
import type { Place } from './space.js';

export const WIDE_DISKS = 6;

/** Where each bit of the disks' number goes in a state's position. assembly/wide/tile.ts has the picture. */
const POSITIONS = [7, 8, 9, 10, 3, 4, 5, 6, 0, 1, 2, 11];

/** Plain disks on four pegs that are all joined, in tiles of six disks. Only the arena's kernel takes them. */
export class WideSpace extends DiskSpace {
  override locate(state: State): Place {
    const place = super.locate(state);
    return { ...place, bit: sum(POSITIONS.map((to, from) => ((place.bit >> from) & 1) << to)) };
  }

  override stateAt(place: Place): State {
    return super.stateAt({ ...place, bit: sum(POSITIONS.map((from, to) => ((place.bit >> from) & 1) << to)) });
  }

  override writeLayout(kernel: Kernel): void {
    writeRoutes(kernel, this, null);
  }

  protected override bitImages(symmetry: Symmetry): Uint8Array {
    return Uint8Array.from(range(4), (peg) => mapPeg(symmetry, peg));
  }
}
