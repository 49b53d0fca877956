import type { Solution } from '../../model/solution.js';
import { applyMove } from '../../model/state.js';
import type { Problem } from '../../model/task.js';
import type { Context } from '../context.js';
import { runSearch } from './host.js';
import type { SearchOptions } from './resources.js';
import { type Answer, solveByMeeting } from './solving.js';

/** Which parts of the solution will be asked for. Any other costs a second search. */
interface Wishes {
  moves?: boolean;
  step?: unknown;
  count?: boolean;
  next?: boolean;
}

/** Solves by search, or returns null when the goal cannot be reached. */
export async function solveBySearch(
  problem: Problem,
  options: SearchOptions & Wishes,
  { job, platform }: Context,
): Promise<Solution | null> {
  const { rules, start, goal } = problem;
  const host = await platform.searchHost();
  const search = (path: boolean, census: boolean): Promise<Answer | null> => {
    const settings = { symmetry: options.symmetry !== false, path, census };
    const task = { rules, start, goal, solve: settings };
    return runSearch(host, task, options, job, (runtime) => solveByMeeting(problem, settings, runtime));
  };
  const first = await search(!!options.moves || options.step !== undefined, !!(options.count || options.next));
  if (!first) return null;
  let answer = first;
  async function part<K extends 'path' | 'census'>(name: K): Promise<NonNullable<Answer[K]>> {
    if (!answer[name]) answer = { ...answer, [name]: (await search(name === 'path', name === 'census'))?.[name] };
    return answer[name] as NonNullable<Answer[K]>;
  }
  return {
    distance: BigInt(first.distance),
    status: 'optimal',
    async *moves() {
      yield await part('path');
    },
    async step(k) {
      const moves = (await part('path')).subarray(0, Number(k));
      return { move: moves[moves.length - 1], state: moves.reduce(applyMove, start) };
    },
    count: async () => (await part('census')).count,
    next: async () => (await part('census')).next,
  };
}
