import type { Method } from '../method.js';
import { contractionTerms, contracts, solveByContraction } from './solver.js';

export const byContraction: Method = {
  name: 'contraction',
  refusal: ({ rules, goals }) =>
    contracts(rules) && goals.length <= 1
      ? null
      : 'contraction needs three pegs, one disk of each size, one goal, and no colour rule but that of `colours`',
  cost: () => 0,
  solve: (problem, _needs, _options, { job }) => solveByContraction(problem, job),
  serial: ['moves', 'solutions'],
  async *terms({ of, first, last, taskAt }, _options, { job }) {
    let n = 0;
    for await (const value of contractionTerms(taskAt(last), of as 'moves' | 'solutions', job)) {
      if (++n >= first) yield { n, value, status: 'exact' };
    }
  },
};
