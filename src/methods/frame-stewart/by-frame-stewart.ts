import { type Rules, stateBound } from '../../model/rules.js';
import { plainTransferOf } from '../../model/traits.js';
import type { Method, Needs } from '../method.js';
import { frameStewart } from './numbers.js';
import { transferTower } from './transfers.js';

/** Up to this size, a search settles a Frame–Stewart bound in about a second. */
const CHEAP_SEARCH_STATES = 2n ** 38n;

/** Optimal for four pegs (Bousch 2014); for more, that is a conjecture. */
const isProved = (rules: Rules): boolean => rules.pegs === 4;

export const byFrameStewart: Method = {
  name: 'frame-stewart',
  refusal: (task) =>
    task.rules.pegs >= 4 && plainTransferOf(task)
      ? null
      : 'Frame–Stewart moves a plain tower among four or more pegs, with every move allowed',
  cost({ rules }, needs) {
    const { exact, count } = needs as Needs;
    return isProved(rules) || !(exact || count || stateBound(rules) <= CHEAP_SEARCH_STATES) ? 0 : Infinity;
  },
  solve: async (problem, _needs, _options, { job }) => ({
    ...transferTower(problem.rules, plainTransferOf(problem) as [number, number], job),
    status: isProved(problem.rules) ? 'optimal' : 'upper-bound',
  }),
  serial: ['moves'],
  async *terms({ first, last, taskAt }, _options, { job }) {
    const { rules } = taskAt(first);
    for (let n = first; n <= last; n++) {
      yield { n, value: frameStewart(n, rules.pegs), status: isProved(rules) ? 'exact' : 'upper-bound' };
      await job.pace();
    }
  },
};
