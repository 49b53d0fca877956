import type { Method } from '../method.js';
import { contracts, solveByContraction } from './solver.js';
import { contractionTerms } from './terms.js';

export const byContraction: Method = {
  name: 'contraction',
  refusal: ({ rules }) =>
    contracts(rules) ? null : 'contraction needs three pegs, and one disk of each size, which never turns',
  cost: () => 0,
  solve: (problem, _needs, _options, { job }) => solveByContraction(problem, job),
  serial: ['moves', 'solutions'],
  terms: (series, _options, { job }) => contractionTerms(series, job),
};
