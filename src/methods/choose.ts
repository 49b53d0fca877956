import { fault, runFailed } from '../base/errors.js';
import type { Problem, Task } from '../model/task.js';
import type { Context } from './context.js';
import { byContraction } from './contraction/by-contraction.js';
import { byFrameStewart } from './frame-stewart/by-frame-stewart.js';
import type { Method, Needs, OwnSolution, Solution, Sweep, SweepNeeds } from './method.js';
import type { SearchOptions } from './options.js';
import { atlasPays, byAtlas, byReference } from './reference/by-reference.js';
import { bySearch } from './search/by-search.js';

const METHODS: readonly Method[] = [byContraction, byFrameStewart, byAtlas, bySearch, byReference];

export interface Found {
  readonly method: string;
  /** Null if the goal cannot be reached. */
  readonly solution: Solution | null;
}

/** The method that the options ask for, if they do. It must apply to the task. */
export function askedMethod(task: Task, { method: name = 'auto' }: SearchOptions): Method | undefined {
  const method = METHODS.find((each) => each.name === name);
  const refusal = method?.refusal(task);
  if (refusal) throw fault('not-applicable', refusal, 'method');
  return method;
}

/** The method asked for, or the cheapest that applies. */
export function chooseMethod(task: Task, needs: Needs | 'sweep', options: SearchOptions, without?: Method): Method {
  const asked = askedMethod(task, options);
  if (asked && needs === 'sweep' && !asked.sweep) {
    throw fault('not-applicable', `${asked.name} finds one distance, and cannot sweep`, 'method');
  }
  if (asked) return asked;
  const [cheapest] = METHODS.filter(
    (each) => each !== without && (needs !== 'sweep' || each.sweep) && !each.refusal(task),
  )
    .map((method) => ({ method, cost: method.cost(task, needs) }))
    .sort((a, b) => a.cost - b.cost);
  return cheapest.method;
}

export async function findSweep(
  task: Task,
  needs: SweepNeeds,
  options: SearchOptions,
  context: Context,
): Promise<Sweep & { method: string }> {
  const method = chooseMethod(task, 'sweep', options) as Required<Method>;
  return { method: method.name, ...(await method.sweep(task, needs, options, context)) };
}

export async function findSolution(
  problem: Problem,
  options: SearchOptions,
  context: Context,
  needs: Needs = {},
): Promise<Found> {
  /** A second method's solution of a problem known to have one, found once, when first needed. */
  function later(wanted: Needs, without?: Method): () => Promise<Solution> {
    let found: Promise<Found> | undefined;
    return async () => {
      found ??= solveBy(chooseMethod(problem, wanted, options, without), wanted);
      const { method, solution } = await found;
      if (!solution) throw runFailed(`the methods disagree: ${method} finds the goal unreachable`);
      return solution;
    };
  }
  async function solveBy(method: Method, wanted: Needs): Promise<Found> {
    const own = await method.solve(problem, wanted, options, context);
    return { method: method.name, solution: own && completed(own, later({ count: true }, method)) };
  }
  if (askedMethod(problem, options) || !atlasPays(problem, needs, options, context)) {
    return solveBy(chooseMethod(problem, needs, options), needs);
  }
  // Methods pick different optimal solutions. The moves and steps must not depend on earlier questions.
  const { method, solution } = await solveBy(byAtlas, needs);
  return { method, solution: solution && { ...solution, ...movesOf(later({ moves: true })) } };
}

const completed = (own: OwnSolution, other: () => Promise<Solution>): Solution => ({
  count: async () => (await other()).count(),
  next: async () => (await other()).next(),
  ...own,
});

const movesOf = (solution: () => Promise<Solution>): Pick<Solution, 'moves' | 'step'> => ({
  async *moves() {
    yield* (await solution()).moves();
  },
  step: async (k) => (await solution()).step(k),
});
