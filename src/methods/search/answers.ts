import { applyMoves } from '../../model/state.js';
import type { Problem, Task } from '../../model/task.js';
import type { Context } from '../context.js';
import { Distances } from '../distances.js';
import type { Needs, Solution, Sweep, SweepNeeds } from '../method.js';
import type { SearchOptions } from '../options.js';
import { sweepInArena } from './arena/sweep.js';
import { canUnfold, distanceWriter } from './distance-writer.js';
import { runSearch } from './host.js';
import { identityOf } from './identity.js';
import { firstStates } from './layer.js';
import { type Answer, solveByMeeting } from './solving.js';
import { type SweepPlan, sweepBySearch } from './sweeping.js';

/** Null when no goal can be reached. A part of the solution that `needs` leaves out costs a second search. */
export async function solveBySearch(
  problem: Problem,
  needs: Needs,
  options: SearchOptions,
  { job, platform }: Context,
): Promise<Solution | null> {
  const { rules, start } = problem;
  const host = await platform.searchHost();
  const symmetry = options.symmetry !== false;
  const search = (path: boolean, solutions: boolean): Promise<Answer | null> => {
    // Checkpoints are found by these names.
    const task = { ...identityOf(problem), solve: { symmetry, path, census: solutions } };
    return runSearch(host, task, options, job, (runtime) =>
      solveByMeeting(problem, { symmetry, path, solutions }, runtime),
    );
  };
  const first = await search(!!needs.moves, !!needs.count);
  if (!first) return null;
  let answer = first;
  async function part<K extends 'path' | 'solutions'>(name: K): Promise<NonNullable<Answer[K]>> {
    if (!answer[name]) answer = { ...answer, [name]: (await search(name === 'path', name === 'solutions'))?.[name] };
    return answer[name] as NonNullable<Answer[K]>;
  }
  return {
    distance: BigInt(first.distance),
    status: 'optimal',
    visited: first.visited,
    async *moves() {
      yield await part('path');
    },
    async step(k) {
      const moves = (await part('path')).subarray(0, Number(k));
      return { move: moves[moves.length - 1], state: applyMoves(rules, start, moves) };
    },
    count: async () => (await part('solutions')).count,
    next: async () => (await part('solutions')).next,
  };
}

export async function sweepWithSearch(
  task: Task,
  { maxDepth = Infinity, layers = false, farthest, distances: listsDistances }: SweepNeeds,
  options: SearchOptions,
  { job, platform }: Context,
): Promise<Sweep> {
  const { rules, start, goals } = task;
  const settings = { symmetry: options.symmetry !== false, maxDepth, listsLayers: layers };
  const identity = { ...identityOf(task), sweep: settings, ...(listsDistances && { distances: true }) };
  return runSearch(await platform.searchHost(), identity, options, job, async (runtime) => {
    if (farthest === undefined && !listsDistances) {
      const tally = await sweepInArena(task, settings, runtime);
      if (tally) return tally.sweep;
    }
    const distances = listsDistances && new Distances(rules, runtime.budget, (bytes) => runtime.ledger.charge(bytes));
    const plan: SweepPlan = {
      ...settings,
      symmetry: settings.symmetry && (!distances || canUnfold(rules)),
      rules,
      starts: [start],
      goals,
      writerFor: distances ? (space, folding) => distanceWriter(distances, space, folding, runtime) : undefined,
    };
    const { tally, last } = await sweepBySearch(plan, runtime);
    return {
      ...tally.sweep,
      ...(farthest !== undefined && {
        farthestStates: await firstStates(last, Math.min(farthest, Number(tally.farthest ?? farthest)), runtime),
      }),
      ...(distances && { distances: distances.array }),
    };
  });
}
