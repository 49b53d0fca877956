import { type Rules, stateBound } from '../../model/rules.js';
import { stateKey } from '../../model/state.js';
import { IDENTITY, symmetriesOf } from '../../model/symmetry.js';
import { isComplete } from '../../model/traits.js';
import { Tally } from '../tally.js';
import { Folding } from './folding.js';
import { Frontier } from './frontier.js';
import { imageOfStart, type ShardImage } from './lists.js';
import type { Task } from './one-goal.js';
import type { Runtime } from './runtime.js';
import { choosePlan, spaceOf } from './space/plan.js';
import { lanesOf, recordBytesOf, type Space } from './space/space.js';
import { checkpoint, Resumption } from './storage/snapshot.js';
import { mostThinRecords, ThinSearch } from './thin.js';
import { magnitude, Watch } from './watch.js';

export interface SweepSettings {
  readonly symmetry: boolean;
  readonly maxDepth: number;
  readonly listsLayers: boolean;
}

/** At a billion states a second, this many take two years. */
export const MAX_SWEPT_STATES = 2n ** 56n;

/** Visits every state that the start reaches: in the thin search while its layers are small, and then over shards. */
export async function sweepBySearch(task: Task, settings: SweepSettings, runtime: Runtime): Promise<Tally> {
  const { rules, start, goal } = task;
  const { symmetry, maxDepth, listsLayers } = settings;
  const bound = stateBound(rules);
  const endless = maxDepth === Number.POSITIVE_INFINITY && bound > MAX_SWEPT_STATES;
  const refusal = `a full sweep of up to ${magnitude(bound)} states could never finish: take a smaller n, or set \`maxDepth\``;
  const watch = new Watch(runtime.job, bound, endless ? refusal : null);

  const group = symmetry && rules.kind === 'disks' ? symmetriesOf(rules, [[[start], [start]]]) : [IDENTITY];
  const resumption = new Resumption(runtime.slabs);
  const space = spaceOf(resumption.planOr(choosePlan(rules, group.length, runtime.tuning)));
  const frontier = new Frontier(space, new Folding(space, group), runtime);
  const tally = resumption.tally ?? startTally(task, listsLayers);
  if (resumption.hasFrontiers) resumption.restore([frontier]);
  else {
    const images = resumption.images() ?? [imageOfStart(space, space.locate(start))];
    const done = (): boolean => tally.depth >= maxDepth;
    const rest = await sweepThin({ task, space, tally, watch, maxDepth, done }, images, runtime);
    if (!rest) return tally;
    frontier.load(tally.depth, rest);
  }

  while (tally.depth < maxDepth) {
    const size = await frontier.advance();
    if (size === 0n) break;
    tally.add(size);
    if (goal && tally.goal === null && frontier.holds(tally.depth, goal)) tally.goal = tally.depth;
    await checkpoint(runtime.slabs, { tally, frontiers: [frontier] });
    await watch.note(tally.depth, tally.states, tally.profile);
  }
  return tally;
}

export function startTally({ start, goal }: Task, listsLayers: boolean): Tally {
  const tally = new Tally(listsLayers);
  tally.add(1n);
  if (goal && stateKey(goal) === stateKey(start)) tally.goal = 0;
  return tally;
}

/** Balls never take many moves, and nor do disks on four or more pegs that are all joined. */
export const mayBeThin = (rules: Rules): boolean => rules.kind === 'disks' && (rules.pegs === 3 || !isComplete(rules));

interface ThinSweep {
  readonly task: Task;
  readonly space: Space;
  readonly tally: Tally;
  readonly watch: Watch;
  readonly maxDepth: number;
  done(): boolean;
}

/** Sweeps while the layers stay thin. Returns the shards to go on from, or null if the sweep is over. */
export async function sweepThin(
  { task, space, tally, watch, maxDepth, done }: ThinSweep,
  images: readonly ShardImage[],
  { runner, slabs, tuning, thinBytes }: Runtime,
): Promise<Iterable<ShardImage> | null> {
  const most = (): number =>
    Math.min(Math.max(tuning.thinRecords, tuning.thinSlope * tally.depth), mostThinRecords(space));
  const bytes = images.reduce((total, { layer }) => total + layer.length, 0);
  if (!mayBeThin(task.rules) || bytes > most() * recordBytesOf(space)) return images;

  const module = await runner.loadModule(lanesOf(space));
  const thin = new ThinSearch(module, space, thinBytes, task.goal && space.locate(task.goal));
  thin.load(images);
  while (!done()) {
    if (thin.crowded || thin.records > most()) return thin.images();
    const sizes = thin.advance(maxDepth - tally.depth, most(), tally.goal === null);
    const exhausted = sizes.at(-1) === 0;
    tally.addAll(exhausted ? sizes.subarray(0, -1) : sizes);
    if (exhausted) break;
    if (tally.goal === null && thin.sawGoal) tally.goal = tally.depth;
    await checkpoint(slabs, { tally, plan: space.plan, images: thin.images() });
    await watch.note(tally.depth, tally.states, tally.profile);
  }
  return null;
}
