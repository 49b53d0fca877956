import { type Rules, reversed } from '../../model/rules.js';
import type { State } from '../../model/state.js';
import { compose, IDENTITY, invert, mapState, type Symmetry, swapPegs, symmetriesOf } from '../../model/symmetry.js';
import { isComplete } from '../../model/traits.js';
import { Role } from './batches/batch.js';
import { dispatch } from './batches/dispatch.js';
import { Folding } from './folding.js';
import { addPart, bytesOf, Frontier, type Layer } from './frontier.js';
import { imageOfStart, placesIn } from './lists.js';
import type { Problem } from './one-goal.js';
import { cycleOf } from './one-goal.js';
import type { Runtime } from './runtime.js';
import { choosePlan, spaceOf } from './space/plan.js';
import { checkpoint, type Resumption } from './storage/snapshot.js';
import type { Watch } from './watch.js';

/** The layers round one end of a problem: those of a frontier, seen in a mirror. */
export interface Side {
  readonly frontier: Frontier;
  readonly mirror: Symmetry;
  depth: number;
}

/** Where the two sides first touch. Every optimal solution passes through exactly one of its states. */
export interface Meeting {
  readonly forward: Side;
  readonly backward: Side;
  /** By the symmetries that keep both the start and the goal. */
  readonly folding: Folding;
  /** At least one of each set of images under those, in an order that does not depend on timing. */
  states(): Iterable<State>;
}

export interface MeetingSettings {
  readonly symmetry: boolean;
  readonly keepsLayers: boolean;
  readonly watch: Watch;
  readonly resumption: Resumption;
}

/**
 * Searches from both ends, or returns null if they never meet. The start must differ from the goal.
 *
 * Where a mirror takes the start to the goal and reverses the moves, one search serves as both.
 */
export async function meet(problem: Problem, settings: MeetingSettings, runtime: Runtime): Promise<Meeting | null> {
  const { rules, start, goal } = problem;
  const { symmetry, keepsLayers, watch, resumption } = settings;
  const keeping = (...states: State[]): Symmetry[] =>
    symmetry && rules.kind === 'disks'
      ? symmetriesOf(
          rules,
          states.map((state) => [[state], [state]]),
        )
      : [IDENTITY];
  const towers = towerPegs(problem);
  const group = towers ? keeping(start) : keeping(start, goal);
  const mirror = towers ? swapPegs(...towers) : symmetry ? mirrorOf(problem) : undefined;

  const ends: [Rules, State][] =
    mirror === undefined
      ? [
          [rules, start],
          [reversed(rules), goal],
        ]
      : [[rules, start]];
  const frontiers = ends.map(([own, end]) => {
    const space = spaceOf(resumption.planOr(choosePlan(own, group.length, runtime.tuning)));
    const frontier = new Frontier(space, new Folding(space, group), runtime, keepsLayers);
    if (!resumption.hasFrontiers) frontier.load(0, [imageOfStart(space, space.locate(end))]);
    return frontier;
  });
  resumption.restore(frontiers);
  const [first, last] = [frontiers[0], frontiers[frontiers.length - 1]];
  const forward: Side = { frontier: first, mirror: IDENTITY, depth: first.depth };
  const backward: Side = { frontier: last, mirror: mirror ?? IDENTITY, depth: last.depth };

  for (let states = 0n; ; ) {
    const side = mirror !== undefined || bytesIn(forward) <= bytesIn(backward) ? forward : backward;
    const size = await side.frontier.advance();
    if (size === 0n) return null;
    side.depth++;
    let shared = towers ? movedLargest(forward, towers[0]) : await overlap(forward, backward, runtime);
    if (shared.size === 0 && mirror !== undefined) {
      backward.depth++;
      if (!towers) shared = await overlap(forward, backward, runtime);
    }
    if (shared.size > 0) {
      const folding = new Folding(first.space, keeping(start, goal));
      return { forward, backward, folding, states: () => statesOf(first, shared, towers?.[1]) };
    }
    states += size;
    await checkpoint(runtime.slabs, { frontiers });
    await watch.note(forward.depth + backward.depth, states);
  }
}

const mirrorOf = ({ rules, start, goal }: Problem): Symmetry | undefined =>
  rules.kind === 'disks' ? symmetriesOf(rules, [[[start], [goal]]], reversed(rules))[0] : undefined;

/** The two pegs, if the problem is to move a plain tower with every move allowed. */
function towerPegs({ rules, start, goal }: Problem): [number, number] | null {
  if (rules.kind !== 'disks' || rules.looks > 1 || cycleOf(rules) > 1 || !isComplete(rules)) return null;
  const [from, to] = [start, goal].map((state) => state.findIndex((disks) => disks.length === rules.n));
  return from >= 0 && to >= 0 ? [from, to] : null;
}

/**
 * From tower to tower the sides meet as soon as the largest disk can move, to any peg: they are all alike, and
 * the rest is the way there, undone in the mirror. So this search keeps every symmetry of the start.
 */
function movedLargest({ frontier, depth }: Side, source: number): Layer {
  const moved: Layer = new Map();
  for (const [shard, part] of frontier.layerAt(depth)) if (shard.key.charCodeAt(0) !== source) moved.set(shard, part);
  return moved;
}

function bytesIn({ frontier, depth }: Side): number {
  let bytes = 0;
  for (const part of frontier.layerAt(depth).values()) bytes += bytesOf(part);
  return bytes;
}

/** The states that the two sides' layers share, in the forward side's shards. */
async function overlap(forward: Side, backward: Side, runtime: Runtime): Promise<Layer> {
  const { folding, shards } = backward.frontier;
  const [unmirror, far] = [invert(backward.mirror), backward.frontier.layerAt(backward.depth)];
  const orders = [];
  for (const [shard, own] of forward.frontier.layerAt(forward.depth)) {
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
    runtime,
  );
  return shared;
}

/** `largestTo` turns each state so that the largest disk lies on that peg. */
function* statesOf(frontier: Frontier, layer: Layer, largestTo: number | undefined): Generator<State> {
  for (const shard of [...layer.keys()].sort((a, b) => (a.key < b.key ? -1 : 1))) {
    const turn = largestTo === undefined ? IDENTITY : swapPegs(shard.key.charCodeAt(0), largestTo);
    for (const list of frontier.lists(layer, shard)) {
      for (const place of placesIn(frontier.space, shard.key, list))
        yield mapState(frontier.space.plan.rules, turn, frontier.space.stateAt(place));
    }
  }
}
