import { sizeOf, stateBound } from '../../model/rules.js';
import { stateKey } from '../../model/state.js';
import { imageOfStart } from './lists.js';
import { meet } from './meeting.js';
import type { Problem } from './one-goal.js';
import type { Runtime } from './runtime.js';
import { choosePlan, spaceOf } from './space/plan.js';
import { Resumption } from './storage/snapshot.js';
import { MAX_SWEPT_STATES, mayBeThin, startTally, sweepThin } from './sweeping.js';
import { type Census, traceCensus, tracePath } from './trace.js';
import { magnitude, Watch } from './watch.js';

export interface SolveSettings {
  readonly symmetry: boolean;
  /** These two keep every layer, where the distance alone keeps two. */
  readonly path: boolean;
  readonly census: boolean;
}

export interface Answer {
  readonly distance: number;
  readonly path?: Uint8Array;
  readonly census?: Census;
}

/** With four pegs or more, two sides meet after a tiny share of the states; but not of this many. */
const MAX_MET_STATES = 2n ** 79n;

/** Null if the goal cannot be reached. */
export async function solveByMeeting(
  problem: Problem,
  settings: SolveSettings,
  runtime: Runtime,
): Promise<Answer | null> {
  const { rules, start, goal } = problem;
  const { job, heapBytes } = runtime;
  if (stateKey(start) === stateKey(goal))
    return { distance: 0, path: new Uint8Array(0), census: { count: 1n, next: [] } };
  const watch = new Watch(job, null, refusalOf(problem));
  const resumption = new Resumption(runtime.slabs);
  const keepsLayers = settings.path || settings.census;

  // While layers are thin, one side in the kernel's own loop beats two sides a layer at a time.
  if (!keepsLayers && !resumption.hasFrontiers && mayBeThin(rules)) {
    const space = spaceOf(resumption.planOr(choosePlan(rules, 1, runtime.tuning)));
    const tally = resumption.tally ?? startTally(problem, false);
    const images = resumption.images() ?? [imageOfStart(space, space.locate(start))];
    const done = (): boolean => tally.goal !== null;
    const sweep = { task: problem, space, tally, watch, maxDepth: Number.POSITIVE_INFINITY, done };
    if (!(await sweepThin(sweep, images, runtime))) return tally.goal === null ? null : { distance: tally.goal };
  }

  const meeting = await meet(problem, { symmetry: settings.symmetry, keepsLayers, watch, resumption }, runtime);
  return (
    meeting && {
      distance: meeting.forward.depth + meeting.backward.depth,
      path: settings.path ? await tracePath(problem, meeting, job) : undefined,
      census: settings.census ? await traceCensus(problem, meeting, job, heapBytes) : undefined,
    }
  );
}

function refusalOf({ rules, start, goal }: Problem): string | null {
  // Disks that are larger than every misplaced one need not take part.
  const misplaced = start.flatMap((pieces, peg) => pieces.filter((piece, height) => goal[peg][height] !== piece));
  const bound = stateBound(rules.kind === 'disks' ? { ...rules, n: sizeOf(rules, Math.max(...misplaced)) + 1 } : rules);
  const most = rules.kind === 'disks' && rules.pegs === 3 ? MAX_SWEPT_STATES : MAX_MET_STATES;
  return bound > most ? `a search among ${magnitude(bound)} states could never finish: take a smaller n` : null;
}
