import type { Job } from '../../base/job.js';
import { BASES } from '../../model/digits.js';
import { type DiskRules, reversed } from '../../model/rules.js';
import { applyMove, legalMoves, type State, stateKey } from '../../model/state.js';
import type { Problem } from '../../model/task.js';
import type { Budget } from '../budget.js';
import type { Context } from '../context.js';
import type { Needs, Solution } from '../method.js';
import type { SearchOptions } from '../options.js';
import type { Closure } from './closures.js';
import { Counter } from './count.js';
import { Diagram } from './diagram.js';
import { type Leg, Legs, movesOf, stepOf } from './legs.js';
import { Meter } from './meter.js';
import { review, reviewCount } from './trial.js';
import { NO_WAY, type Weight } from './weights.js';
import { distanceTo } from './words.js';

/** Solves puzzles of one rule table, by spreading from their goals with the rules run backwards. */
export class Solver {
  readonly #diagram: Diagram;
  readonly #legs: Legs;
  readonly #counter: Counter;

  constructor(
    rules: DiskRules,
    readonly meter: Meter,
  ) {
    this.#diagram = new Diagram(reversed(rules), meter);
    this.#legs = new Legs(this.#diagram);
    this.#counter = new Counter(this.#diagram);
  }

  /** Null if no goal can be reached. It gives up if a method that takes `rival` seconds would be quicker. */
  async solve({ rules, start, goals }: Problem, rival: number, job: Job): Promise<Solution | null> {
    const { n } = rules;
    const diagram = this.#diagram;
    const { meter, weights } = diagram;
    const roots = await diagram.spread(goals, n, job, { review: (costs, size) => review(costs, size, n, rival) });
    const top = diagram.top(n);
    /** The distance to the nearest goals, and their closures. */
    async function nearest(state: State): Promise<[Weight, Closure[]]> {
      const word = diagram.wordOf(state, n);
      const each = await meter.run(n, () => roots.map((root) => distanceTo(top, root, word)), job);
      const least = each.reduce((a, b) => weights.min(a, b));
      return [least, roots.filter((_, i) => each[i] === least)];
    }
    const [distance, ends] = await nearest(start);
    if (distance === NO_WAY) return null;
    const word = diagram.wordOf(start, n);
    const whole = (): Promise<Leg> => meter.run(n, () => this.#legs.from(top, ends[0], word), job);
    return {
      distance: weights.exact(distance),
      status: 'optimal',
      async *moves() {
        yield* movesOf(await whole(), job);
      },
      async step(k) {
        const { move, digits } = stepOf(await whole(), n, k);
        return { move, state: diagram.stateOf(digits) };
      },
      async next() {
        const best = [];
        for (const move of legalMoves(rules, start)) {
          const [after] = await nearest(applyMove(rules, start, move));
          if (weights.less(after, distance)) best.push(move);
        }
        return best;
      },
      count: async () => {
        let work = 0;
        const count = (): bigint[] => ends.flatMap((root) => [...this.#counter.ways(top, root, BASES, word).values()]);
        const counts = await meter.run(n, count, job, (done) => {
          work += done;
          reviewCount(work, rival);
        });
        return counts.reduce((a, b) => a + b);
      },
    };
  }
}

/** A game asks about one goal again and again, so an engine keeps the solvers of its last few goals. */
const KEPT_SOLVERS = 4;
const MAX_KEPT_BYTES = 48 * 2 ** 20;

const createSolvers = (): Map<string, Solver> => new Map();

const isWorthKeeping = ({ meter }: Solver, { bytes, heapBytes }: Budget): boolean =>
  meter.bytes <= Math.min(MAX_KEPT_BYTES, bytes / 4, heapBytes / 4);

export async function solveByDiagram(
  problem: Problem,
  { rival = Number.POSITIVE_INFINITY }: Needs,
  options: SearchOptions,
  { job, platform, shared }: Context,
): Promise<Solution | null> {
  const [solvers, budget] = [shared(createSolvers), platform.budget(options.memory)];
  const key = JSON.stringify([problem.rules, problem.goals.map(stateKey)]);
  const kept = solvers.get(key);
  const solver =
    kept && isWorthKeeping(kept, budget) ? kept : new Solver(problem.rules as DiskRules, new Meter(budget));
  solver.meter.budget = budget;
  // No two calls may spread one diagram at once.
  solvers.delete(key);
  try {
    return await solver.solve(problem, rival, job);
  } finally {
    if (isWorthKeeping(solver, budget)) solvers.set(key, solver);
    if (solvers.size > KEPT_SOLVERS) solvers.delete(solvers.keys().next().value as string);
  }
}
