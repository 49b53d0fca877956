import { type Points, pointsFor } from '../../math/graph/layout/points.js';
import type { State } from '../../model/state.js';

/** The corners of the towers on A, B and C. */
const CORNERS = [
  [0.5, 0],
  [0, Math.sqrt(3) / 2],
  [1, Math.sqrt(3) / 2],
];

/**
 * The places in the Sierpiński triangle of states of distinct disks on three pegs. The largest disk picks a corner.
 * The rest make a triangle of half the size there, mirrored so that the towers that let it move face each other.
 */
export function sierpinskiPoints(states: readonly State[], disks: number): Points {
  const points = pointsFor(states.length);
  for (const [vertex, state] of states.entries()) {
    let cornerOf = [0, 1, 2];
    for (let disk = disks - 1; disk >= 0; disk--) {
      const corner = cornerOf[state.findIndex((stack) => stack.includes(disk))];
      points.x[vertex] += CORNERS[corner][0] * 2 ** disk;
      points.y[vertex] += CORNERS[corner][1] * 2 ** disk;
      cornerOf = cornerOf.map((each) => (each === corner ? each : 3 - corner - each));
    }
  }
  return points;
}
