// What `auto` does: it takes the method that expects to be quickest, and the next if that one gives up.
import { fault, PegwiseError, runFailed } from '../base/errors.js';
import type { Problem, Task } from '../model/task.js';
import type { Context } from './context.js';
import { byContraction } from './contraction/by-contraction.js';
import { byDiagram } from './diagram/by-diagram.js';
import { byFrameStewart } from './frame-stewart/by-frame-stewart.js';
import type { Method, Needs, OwnSolution, Solution, Sweep, SweepNeeds } from './method.js';
import type { SearchOptions } from './options.js';
import { atlasPays, byAtlas, byReference } from './reference/by-reference.js';
import { bySearch } from './search/by-search.js';

const METHODS: readonly Method[] = [byContraction, byFrameStewart, byAtlas, byDiagram, bySearch, byReference];

export interface Found {
  readonly method: string;
  /** Null if the goal cannot be reached. */
  readonly solution: Solution | null;
}

/** What is asked of a task: a solve or a sweep. */
export type Wish = { readonly solve: Needs } | { readonly sweep: SweepNeeds };

export interface Choice {
  readonly method: Method;
  /** What it expects to take. */
  readonly seconds: number;
  /** What to fall back on, if the method is tentative. */
  readonly rival?: Choice;
}

/** The method that the options ask for, if they do. It must apply to the task. */
export function askedMethod(task: Task, options: SearchOptions, sweep?: SweepNeeds): Method | undefined {
  const method = METHODS.find((each) => each.name === options.method);
  const refusal = method?.refusal(task, sweep);
  if (refusal) throw fault('not-applicable', refusal, 'method');
  if (method && sweep && !method.sweep) {
    throw fault('not-applicable', `${method.name} finds one distance, and cannot sweep`, 'method');
  }
  return method;
}

/** These options are about a search, so `auto` does not put the diagram in its place. */
const isForSearch = ({ workDir, cluster, symmetry }: SearchOptions): boolean =>
  workDir !== undefined || cluster !== undefined || symmetry === false;

/** The method asked for, or the cheapest that applies. */
export function choose(task: Task, wish: Wish, options: SearchOptions, without?: Method): Choice {
  const sweep = 'sweep' in wish ? wish.sweep : undefined;
  const choiceOf = (method: Method): Choice => ({
    method,
    seconds: method.cost(task, 'solve' in wish ? wish.solve : 'sweep'),
  });
  const asked = askedMethod(task, options, sweep);
  if (asked) return choiceOf(asked);
  const [first, second] = METHODS.filter((each) => each !== without && !(each.tentative && isForSearch(options)))
    .filter((each) => (!sweep || each.sweep) && !each.refusal(task, sweep))
    .map(choiceOf)
    .sort((a, b) => a.seconds - b.seconds);
  return first.method.tentative ? { ...first, rival: second } : first;
}

/** Whether a method has stopped at a limit of its own. */
export const isLimit = (error: unknown): error is PegwiseError =>
  error instanceof PegwiseError && error.kind === 'limit';

/** The rival's answer, after the first method has stopped with `error`. Any error but a limit is thrown again. */
export async function fallBack<T>(error: unknown, { rival }: Choice, run: (rival: Choice) => Promise<T>): Promise<T> {
  if (!rival || !isLimit(error)) throw error;
  try {
    return await run(rival);
  } catch (second) {
    // If the rival cannot even begin, what stopped the first is what the user can mend.
    throw isLimit(second) && second.code === 'too-large' && error.field ? error : second;
  }
}

const follow = <T>(choice: Choice, run: (choice: Choice) => Promise<T>): Promise<T> =>
  run(choice).catch((error) => fallBack(error, choice, run));

export function findSweep(
  task: Task,
  needs: SweepNeeds,
  options: SearchOptions,
  context: Context,
  without?: Method,
): Promise<Sweep & { method: string }> {
  return follow(choose(task, { sweep: needs }, options, without), async ({ method, rival }) => ({
    method: method.name,
    ...(await (method as Required<Method>).sweep(task, { ...needs, rival: rival?.seconds }, options, context)),
  }));
}

export async function findSolution(
  problem: Problem,
  options: SearchOptions,
  context: Context,
  needs: Needs = {},
  without?: Method,
): Promise<Found> {
  /** A second method's solution of a problem known to have one, found once, when first needed. */
  function later(wanted: Needs, first?: Method): () => Promise<Solution> {
    let found: Promise<Found> | undefined;
    return async () => {
      found ??= solveBy(choose(problem, { solve: wanted }, options, first), wanted);
      const { method, solution } = await found;
      if (!solution) throw runFailed(`the methods disagree: ${method} finds the goal unreachable`);
      return solution;
    };
  }
  const solveBy = (best: Choice, wanted: Needs): Promise<Found> =>
    follow(best, async (choice) => {
      const { method, rival } = choice;
      const own = await method.solve(problem, { ...wanted, rival: rival?.seconds }, options, context);
      return { method: method.name, solution: own && completed(own, later({ count: true }, method), choice) };
    });
  if (askedMethod(problem, options) || !atlasPays(problem, needs, options, context)) {
    return solveBy(choose(problem, { solve: needs }, options, without), needs);
  }
  // Methods pick different optimal solutions. The moves and steps must not depend on earlier questions.
  const { method, solution } = await solveBy({ method: byAtlas, seconds: 0 }, needs);
  return { method, solution: solution && { ...solution, ...movesOf(later({ moves: true })) } };
}

/** Another method gives what this one leaves out, and the count if this one gives up on it. */
function completed(own: OwnSolution, other: () => Promise<Solution>, choice: Choice): Solution {
  const count = async (): Promise<bigint> => (await other()).count();
  return {
    next: async () => (await other()).next(),
    ...own,
    count: () => own.count?.().catch((error) => fallBack(error, choice, count)) ?? count(),
  };
}

const movesOf = (solution: () => Promise<Solution>): Pick<Solution, 'moves' | 'step'> => ({
  async *moves() {
    yield* (await solution()).moves();
  },
  step: async (k) => (await solution()).step(k),
});
