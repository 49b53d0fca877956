// How far from the goal each state of an attempt lies, where that is cheap to know.
import type { Context } from '../../methods/context.js';
import { byContraction } from '../../methods/contraction/by-contraction.js';
import { createAtlases, MAX_ATLAS_STATES } from '../../methods/reference/atlases.js';
import type { Move } from '../../model/move.js';
import { stateBound } from '../../model/rules.js';
import { applyMove } from '../../model/state.js';
import type { Problem } from '../../model/task.js';

/** The distance at the start and after each of these legal moves, or −1 where there is no way. Null if not cheap. */
export type Gauge = (moves: readonly Move[]) => Promise<(number | bigint)[] | null>;

const CHEAP_ATLAS_STATES = 20_000;
/** Contraction works on each disk of each state. */
const CHEAP_CONTRACTED_DISKS = 50_000;

/** With `keen`, it may take a few seconds. */
export async function gaugeFor(problem: Problem, keen: boolean, context: Context): Promise<Gauge> {
  const states = stateBound(problem.rules);
  if (states <= CHEAP_ATLAS_STATES) return byAtlas(problem, context);
  if (!byContraction.refusal(problem)) return (moves) => contracted(problem, moves, keen, context);
  return keen && states <= MAX_ATLAS_STATES ? byAtlas(problem, context) : async () => null;
}

async function byAtlas({ rules, start, goals }: Problem, { shared, job }: Context): Promise<Gauge> {
  return async (moves) => {
    const atlas = await shared(createAtlases).atlas(rules, job);
    const distances = atlas.distancesTo(...goals.map((goal) => atlas.vertexOf(goal)));
    const { graph } = atlas;
    let vertex = atlas.vertexOf(start);
    const along = [distances[vertex]];
    for (const move of moves) {
      vertex = graph.heads[graph.moves.indexOf(move, graph.firstArc[vertex])];
      along.push(distances[vertex]);
    }
    return along;
  };
}

async function contracted(
  problem: Problem,
  moves: readonly Move[],
  keen: boolean,
  context: Context,
): ReturnType<Gauge> {
  if (!keen && moves.length * problem.rules.n > CHEAP_CONTRACTED_DISKS) return null;
  const distances: bigint[] = [];
  for (let [i, start] = [0, problem.start]; i <= moves.length; i++) {
    distances.push((await byContraction.solve({ ...problem, start }, {}, {}, context))?.distance ?? -1n);
    if (i < moves.length) start = applyMove(problem.rules, start, moves[i]);
    await context.job.pace();
  }
  return distances;
}
