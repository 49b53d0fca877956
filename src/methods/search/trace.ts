// Walks out from a meeting through the kept layers, over only the states that lie on a shortest path.
import { pastLimit, runFailed } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import { type Move, reverseOf } from '../../model/move.js';
import { type Rules, reversed } from '../../model/rules.js';
import { applyMove, legalMoves, type State, stateKey } from '../../model/state.js';
import { invert, mapState } from '../../model/symmetry.js';
import type { Meeting, Side } from './meeting.js';
import type { Problem } from './one-goal.js';

/** What a state takes on the heap while solutions are counted. */
const STATE_BYTES = 600;

const holds = ({ frontier, mirror }: Side, depth: number, state: State): boolean =>
  frontier.holds(depth, mapState(frontier.space.plan.rules, invert(mirror), state));

/** One optimal solution. Each move is found among the legal ones, so the path is replayed as it is made. */
export async function tracePath({ rules }: Problem, meeting: Meeting, job: Job): Promise<Uint8Array> {
  const [middle] = meeting.states();
  async function descend(side: Side, moving: Rules): Promise<Move[]> {
    const moves: Move[] = [];
    for (let state = middle, depth = side.depth - 1; depth >= 0; depth--) {
      const move = legalMoves(moving, state).find((each) => holds(side, depth, applyMove(moving, state, each)));
      if (move === undefined) throw runFailed(`the layer at depth ${depth} does not lead to the next`);
      moves.push(move);
      state = applyMove(moving, state, move);
      await job.pace();
    }
    return moves;
  }
  const toStart = await descend(meeting.forward, reversed(rules));
  return Uint8Array.from(
    toStart
      .map(reverseOf)
      .reverse()
      .concat(await descend(meeting.backward, rules)),
  );
}

/** States by key, one of each set of images, with the number of paths from the goal to the whole set. */
type Level = Map<string, { readonly state: State; paths: bigint }>;

export interface Census {
  readonly count: bigint;
  readonly next: Move[];
}

/** The number of optimal solutions, and their first moves. */
export async function traceCensus(problem: Problem, meeting: Meeting, job: Job, heapBytes: number): Promise<Census> {
  const { rules, start, goal } = problem;
  const { forward, backward, folding } = meeting;
  const backwards = reversed(rules);
  let kept = 0;

  function visit(level: Level, found: State, paths: bigint, admits: (state: State, key: string) => boolean): void {
    const state = folding.foldState(found);
    const key = stateKey(state);
    const known = level.get(key);
    if (known) known.paths += paths;
    else if (admits(state, key)) level.set(key, { state, paths });
    if (level.size * STATE_BYTES * 2 + (kept * STATE_BYTES) / 4 > heapBytes) {
      throw pastLimit(`over ${kept + level.size} states lie on optimal solutions, too many to count them`);
    }
  }

  async function spread(level: Level, moving: Rules, admits: (state: State, key: string) => boolean): Promise<Level> {
    const next: Level = new Map();
    for (const { state, paths } of level.values()) {
      for (const move of legalMoves(moving, state)) visit(next, applyMove(moving, state, move), paths, admits);
      if (job.due) await job.pace();
    }
    return next;
  }

  // First find which states lie between the meeting and the goal.
  let level: Level = new Map();
  for (const state of meeting.states()) {
    visit(level, state, 0n, () => true);
    if (job.due) await job.pace();
  }
  const onTheWay: Set<string>[] = [];
  for (let depth = backward.depth - 1; depth >= 0; depth--) {
    onTheWay.push(new Set(level.keys()));
    kept += level.size;
    level = await spread(level, rules, (state) => holds(backward, depth, state));
  }

  // Then carry the counts from the goal over those states, and on to the start.
  level = new Map([[stateKey(goal), { state: goal, paths: 1n }]]);
  for (const keys of onTheWay.reverse()) level = await spread(level, backwards, (_, key) => keys.has(key));
  let firstStates = level;
  for (let depth = forward.depth - 1; depth >= 0; depth--) {
    firstStates = level;
    level = await spread(level, backwards, (state) => holds(forward, depth, state));
  }
  const leadsOn = (move: Move): boolean => firstStates.has(stateKey(folding.foldState(applyMove(rules, start, move))));
  return { count: level.get(stateKey(start))?.paths ?? 0n, next: legalMoves(rules, start).filter(leadsOn) };
}
