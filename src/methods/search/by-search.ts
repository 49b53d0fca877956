import { stateBound } from '../../model/rules.js';
import type { Method } from '../method.js';

const START_SECONDS = 0.005;
const STATES_PER_SECOND = 2e8;

export const bySearch: Method = {
  name: 'search',
  refusal: () => null,
  cost: ({ rules }) => START_SECONDS + Math.min(Number(stateBound(rules)), 1e300) / STATES_PER_SECOND,
  solve: async (...call) => (await import('./answers.js')).solveBySearch(...call),
  sweep: async (...call) => (await import('./answers.js')).sweepWithSearch(...call),
};
