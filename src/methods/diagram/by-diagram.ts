import { sourceOf, targetOf } from '../../model/move.js';
import type { Rules } from '../../model/rules.js';
import { isPlain, isReversible } from '../../model/traits.js';
import type { Method } from '../method.js';

/** To load its code and close a few sizes. */
const LEAST_SECONDS = 0.03;

/** Plain disks that go to and fro among four or more pegs. Their diagram grows nearly as fast as their states. */
function isWide(rules: Rules): boolean {
  if (!isPlain(rules) || !isReversible(rules) || rules.pegs < 4) return false;
  const joined = new Set([0]);
  for (const peg of joined) for (const move of rules.moves) if (sourceOf(move) === peg) joined.add(targetOf(move));
  return joined.size === rules.pegs;
}

export const byDiagram: Method = {
  name: 'diagram',
  refusal({ rules }, { maxDepth, distances } = {}) {
    if (rules.kind !== 'disks') return 'the diagram needs disks, which have sizes';
    if (maxDepth !== undefined) return 'the diagram finds all depths at once, and takes no `maxDepth`';
    return distances ? 'the diagram visits no states, and gives no `distances`' : null;
  },
  cost: ({ rules }) => (isWide(rules) ? Infinity : LEAST_SECONDS),
  tentative: true,
  solve: async (...call) => (await import('./kept.js')).solveByDiagram(...call),
  sweep: async (...call) => (await import('./sweeping.js')).sweepByDiagram(...call),
  serial: ['moves', 'solutions', 'states', 'radius', 'width', 'farthest', 'total'],
  async *terms(...call) {
    yield* (await import('./terms.js')).termsByDiagram(...call);
  },
};
