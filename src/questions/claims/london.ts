// "Problem londonskega stolpa" (The Tower of London problem), as its abstract states the results.
import { factorial, sum } from '../../base/lists.js';
import type { Claim } from './claim.js';

const judges = (): Promise<typeof import('./london-judges.js')> => import('./london-judges.js');

export const londonClaims: readonly Claim[] = [
  {
    id: 'london.planar',
    statement: 'the graph of the states of three balls on pegs of heights 1,2,3 is planar',
    judge: async (lab) => (await judges()).judgePlanar(lab, [1, 2, 3]),
  },
  {
    id: 'london.hamiltonian-path',
    statement: 'the graph of the states of three balls on pegs of heights 1,2,3 has a Hamiltonian path',
    judge: async (lab) => (await judges()).judgeHamiltonian(lab, [1, 2, 3], 'path', true),
  },
  {
    id: 'london.not-hamiltonian',
    statement: 'the graph of the states of three balls on pegs of heights 1,2,3 has no Hamiltonian cycle',
    judge: async (lab) => (await judges()).judgeHamiltonian(lab, [1, 2, 3], 'cycle', false),
  },
  {
    id: 'london.connected',
    statement:
      'with balls on three or more pegs, every state reaches every other exactly when the balls fit with the tallest peg empty',
    judge: async (lab) =>
      (await judges()).judgeConnected(lab, (n, heights) => n <= sum(heights) - Math.max(...heights)),
  },
  {
    id: 'london.planarity',
    statement:
      'with balls on three or more pegs, a connected graph of states is planar only if there are at most three balls',
    judge: async (lab) => (await judges()).judgePlanarity(lab, 3),
  },
  {
    id: 'oxford.vertices',
    statement: 'n balls on p pegs of height n have (n+p−1)! / (p−1)! states',
    judge: async (lab) =>
      (await judges()).judgeOxford(lab, 'vertices', (n, p) => factorial(n + p - 1) / factorial(p - 1)),
  },
  {
    id: 'oxford.edges',
    statement: 'the graph of the states of n balls on p pegs of height n has (np/2) · (n+p−2)! / (p−2)! edges',
    judge: async (lab) =>
      (await judges()).judgeOxford(
        lab,
        'edges',
        (n, p) => (BigInt(n * p) * factorial(n + p - 2)) / (2n * factorial(p - 2)),
      ),
  },
];
