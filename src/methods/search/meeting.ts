// Three ways to search from both ends: with two frontiers, with one and its mirror image, and half way.
import { reversed } from '../../model/rules.js';
import type { State } from '../../model/state.js';
import { compose, IDENTITY, invert, mapState, type Symmetry, swapPegs, symmetriesOf } from '../../model/symmetry.js';
import type { Problem } from '../../model/task.js';
import { Role } from './batches/batch.js';
import { dispatch } from './batches/dispatch.js';
import { Bounds } from './bounds/bounds.js';
import { Folding, groupKeeping } from './folding.js';
import { addPart, Frontier } from './frontier.js';
import { bytesOf, type Layer } from './layers.js';
import { copiesOf, placesIn } from './lists.js';
import type { Runtime } from './runtime.js';
import { byKey } from './shards.js';
import type { DiskSpace } from './space/disk-space.js';
import { choosePlan, spaceOf } from './space/plan.js';
import type { Space } from './space/space.js';
import { checkpoint, type Resumption } from './storage/snapshot.js';
import type { Meeting, Side } from './trace.js';
import type { Watch } from './watch.js';

/** A search between the start and the goals, which must differ. */
export interface Attempt {
  readonly problem: Problem;
  readonly symmetry: boolean;
  readonly keepsLayers: boolean;
  readonly watch: Watch;
  readonly resumption: Resumption;
  readonly runtime: Runtime;
  /** The states reached so far. */
  visited: bigint;
}

/** A layer of a frontier, seen in a mirror. */
interface View {
  readonly frontier: Frontier;
  readonly mirror: Symmetry;
  readonly depth: number;
}

const viewOf = (frontier: Frontier, mirror = IDENTITY, depth = frontier.depth): View => ({ frontier, mirror, depth });

/** Null if the sides never meet. */
export function meet(attempt: Attempt): Promise<Meeting | null> {
  const { rules, start, goals } = attempt.problem;
  const [mirror] =
    attempt.symmetry && rules.kind === 'disks' ? symmetriesOf(rules, [[[start], goals]], reversed(rules)) : [];
  return mirror === undefined ? meetFromBothEnds(attempt) : meetInMirror(attempt, mirror);
}

/** The side with the smaller layer goes next. */
async function meetFromBothEnds(attempt: Attempt): Promise<Meeting | null> {
  const { rules, start, goals } = attempt.problem;
  const group = groupOf(attempt);
  const frontiers = [rules, reversed(rules)].map((own) => frontierOf(attempt, spaceFor(attempt, own, group), group));
  const [forward, backward] = frontiers;
  begin(attempt, frontiers, [[start], goals]);
  while (await advance(attempt, bytesIn(forward) <= bytesIn(backward) ? forward : backward)) {
    const meeting = await overlap(attempt, viewOf(forward), viewOf(backward));
    if (meeting) return meeting;
    await rest(attempt, frontiers, forward.depth + backward.depth);
  }
  return null;
}

/** The mirror takes the start to the goal and reverses the moves, so one search serves as both sides. */
async function meetInMirror(attempt: Attempt, mirror: Symmetry): Promise<Meeting | null> {
  const { rules, start } = attempt.problem;
  const group = groupOf(attempt);
  const frontier = frontierOf(attempt, spaceFor(attempt, rules, group), group);
  begin(attempt, [frontier], [[start]]);
  while (await advance(attempt, frontier)) {
    for (const depth of [frontier.depth - 1, frontier.depth]) {
      const meeting = await overlap(attempt, viewOf(frontier), viewOf(frontier, mirror, depth));
      if (meeting) return meeting;
    }
    await rest(attempt, [frontier], 2 * frontier.depth);
  }
  return null;
}

/**
 * Between plain towers the sides meet as soon as the largest disk can move, to any peg: they are all alike, and the
 * rest is the way there, undone in the mirror. So this search keeps every symmetry of the start.
 *
 * With a `limit` it looks only for solutions of at most that many moves, and returns null if there is none.
 */
export async function meetHalfWay(
  attempt: Attempt,
  [source, target]: readonly number[],
  limit: number | null,
): Promise<Meeting | null> {
  const { rules, start } = attempt.problem;
  const group = groupKeeping(rules, [[start]], attempt.symmetry);
  const space = spaceFor(attempt, rules, group);
  const half = limit === null ? null : Math.floor((limit - 1) / 2);
  const bounds = half === null ? null : await Bounds.build(space as DiskSpace, group, source, half, attempt.runtime);
  const frontier = frontierOf(attempt, space, group, bounds);
  begin(attempt, [frontier], [[start]]);
  while (await advance(attempt, frontier)) {
    const { depth } = frontier;
    const moved: Layer = new Map();
    for (const [shard, part] of frontier.layer) if (shard.key.charCodeAt(0) !== source) moved.set(shard, part);
    if (moved.size > 0) {
      const backward = viewOf(frontier, swapPegs(source, target), depth - 1);
      return meetingOf(attempt, viewOf(frontier), backward, moved, (key) => swapPegs(key.charCodeAt(0), target));
    }
    await rest(attempt, [frontier], 2 * depth);
  }
  return null;
}

const groupOf = ({ problem: { rules, start, goals }, symmetry }: Attempt): Symmetry[] =>
  groupKeeping(rules, [[start], goals], symmetry);

const spaceFor = ({ resumption, runtime }: Attempt, rules: Problem['rules'], group: readonly Symmetry[]): Space =>
  spaceOf(resumption.planOr(choosePlan(rules, group.length, runtime.tuning)));

const frontierOf = (attempt: Attempt, space: Space, group: Symmetry[], bounds: Bounds | null = null): Frontier =>
  new Frontier(space, new Folding(space, group), attempt.runtime, attempt.keepsLayers, bounds);

function begin(attempt: Attempt, frontiers: readonly Frontier[], ends: readonly (readonly State[])[]): void {
  const { resumption } = attempt;
  if (resumption.hasFrontiers) resumption.restore(frontiers);
  else for (const [side, frontier] of frontiers.entries()) frontier.load(0, copiesOf(frontier.space, ends[side]));
  attempt.visited += resumption.visited ?? BigInt(ends.flat().length);
}

/** False once the frontier has run out of states. */
async function advance(attempt: Attempt, frontier: Frontier): Promise<boolean> {
  attempt.visited += await frontier.advance();
  return !frontier.exhausted;
}

async function rest(
  { runtime, watch, visited }: Attempt,
  frontiers: readonly Frontier[],
  depth: number,
): Promise<void> {
  await checkpoint(runtime.slabs, { frontiers, visited });
  await watch.note(depth, visited);
}

function bytesIn(frontier: Frontier): number {
  let bytes = 0;
  for (const part of frontier.layer.values()) bytes += bytesOf(part);
  return bytes;
}

/** The meeting in the states that the two layers share, if there are any. */
async function overlap(attempt: Attempt, forward: View, backward: View): Promise<Meeting | null> {
  const { folding, shards } = backward.frontier;
  const [unmirror, far] = [invert(backward.mirror), backward.frontier.layers.at(backward.depth)];
  const orders = [];
  for (const [shard, own] of forward.frontier.layers.at(forward.depth)) {
    const { key, symmetries } = folding.fold(folding.mapKey(unmirror, shard.key));
    const counterpart = shards.find(key);
    const other = counterpart && far.get(counterpart);
    if (!other) continue;
    const symmetry = compose(backward.mirror, invert(symmetries[0]));
    orders.push({ shard, bytes: bytesOf(own) + bytesOf(other), own, other, symmetry });
  }
  const shared: Layer = new Map();
  await dispatch(
    {
      space: forward.frontier.space,
      remembers: false,
      orders,
      inputs({ own, other, symmetry }, add) {
        addPart(add, Role.add, other, symmetry);
        addPart(add, Role.intersect, own);
      },
      accept({ shard }, states, part) {
        if (states > 0) shared.set(shard, part);
      },
    },
    attempt.runtime,
  );
  return shared.size > 0 ? meetingOf(attempt, forward, backward, shared, () => IDENTITY) : null;
}

/** `shared` lies in the forward side's shards, and `turn` takes each of them to where the sides meet. */
function meetingOf(
  attempt: Attempt,
  forward: View,
  backward: View,
  shared: Layer,
  turn: (key: string) => Symmetry,
): Meeting {
  const { rules } = attempt.problem;
  const { frontier } = forward;
  const folding = new Folding(frontier.space, groupOf(attempt));
  function sideOf({ frontier, mirror, depth }: View): Side {
    const unmirror = invert(mirror);
    return { depth, holds: (at, state) => frontier.holds(at, mapState(rules, unmirror, state)) };
  }
  return {
    forward: sideOf(forward),
    backward: sideOf(backward),
    fold: (state) => folding.foldState(state),
    *states() {
      for (const shard of [...shared.keys()].sort(byKey)) {
        const list = frontier.layers.read(shared.get(shard));
        for (const place of placesIn(frontier.space, shard.key, list)) {
          yield mapState(rules, turn(shard.key), frontier.space.stateAt(place));
        }
      }
    },
  };
}
