import { applyMoves } from '../../model/state.js';
import type { Problem, Task } from '../../model/task.js';
import type { Context } from '../context.js';
import type { Needs, Solution, Sweep, SweepNeeds } from '../method.js';
import type { SearchOptions } from '../options.js';
import { runSearch } from './host.js';
import { identityOf, oneGoal } from './one-goal.js';
import { type Answer, solveByMeeting } from './solving.js';
import { type SweepSettings, sweepBySearch } from './sweeping.js';

/** Null when the goal cannot be reached. A part of the solution that `needs` leaves out costs a second search. */
export async function solveBySearch(
  problem: Problem,
  needs: Needs,
  options: SearchOptions,
  { job, platform }: Context,
): Promise<Solution | null> {
  const { rules, start } = problem;
  const host = await platform.searchHost();
  const search = (path: boolean, census: boolean): Promise<Answer | null> => {
    const settings = { symmetry: options.symmetry !== false, path, census };
    const task = { ...identityOf(problem), solve: settings };
    return runSearch(host, task, options, job, (runtime) => solveByMeeting(oneGoal(problem), settings, runtime));
  };
  const first = await search(!!needs.moves, !!needs.count);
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
      return { move: moves[moves.length - 1], state: applyMoves(rules, start, moves) };
    },
    count: async () => (await part('census')).count,
    next: async () => (await part('census')).next,
  };
}

export async function sweepWithSearch(
  task: Task,
  { maxDepth = Infinity, layers = false }: SweepNeeds,
  options: SearchOptions,
  { job, platform }: Context,
): Promise<Sweep> {
  const settings: SweepSettings = { symmetry: options.symmetry !== false, maxDepth, listsLayers: layers };
  const identity = { ...identityOf(task), sweep: settings };
  const host = await platform.searchHost();
  return (await runSearch(host, identity, options, job, (runtime) => sweepBySearch(oneGoal(task), settings, runtime)))
    .sweep;
}
