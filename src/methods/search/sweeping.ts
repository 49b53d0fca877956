import { type Rules, stateBound } from '../../model/rules.js';
import { isAmong, type State } from '../../model/state.js';
import { isComplete } from '../../model/traits.js';
import { Tally } from '../tally.js';
import type { DistanceWriter } from './distance-writer.js';
import { Folding, groupKeeping } from './folding.js';
import { Frontier } from './frontier.js';
import { copiesOf, placesIn, type ShardCopy, type ShardList } from './lists.js';
import type { Runtime } from './runtime.js';
import { byKey } from './shards.js';
import { choosePlan, spaceOf } from './space/plan.js';
import { kernelOf, recordBytesOf, type Space } from './space/space.js';
import { checkpoint, Resumption } from './storage/snapshot.js';
import { mostThinRecords, ThinSearch, type Visit } from './thin.js';
import { magnitude, Watch } from './watch.js';

export interface SweepPlan {
  readonly rules: Rules;
  readonly starts: readonly State[];
  readonly goals: readonly State[];
  readonly symmetry: boolean;
  readonly maxDepth: number;
  readonly listsLayers: boolean;
  /** With one, the sweep saves no checkpoint: it could not hold the distances. */
  readonly writerFor?: (space: Space, folding: Folding) => DistanceWriter;
}

/** A layer, in the shards that stand for their images. */
export interface FoldedLayer {
  readonly space: Space;
  readonly folding: Folding;
  /** In the order of their keys. */
  lists(): Iterable<ShardList>;
}

/** At a billion states a second, this many take two years. */
export const MAX_SWEPT_STATES = 2n ** 56n;

/** Visits every state that the starts reach: in the thin search while its layers are small, and then over shards. */
export async function sweepBySearch(plan: SweepPlan, runtime: Runtime): Promise<{ tally: Tally; last: FoldedLayer }> {
  const { rules, starts, goals, maxDepth } = plan;
  const bound = stateBound(rules);
  const endless = maxDepth === Infinity && bound > MAX_SWEPT_STATES;
  const refusal = `a full sweep of up to ${magnitude(bound)} states could never finish: take a smaller n, or set \`maxDepth\``;
  const watch = new Watch(runtime.job, bound, endless ? refusal : null);

  const group = groupKeeping(rules, [starts], plan.symmetry);
  const resumption = new Resumption(runtime.slabs);
  const space = spaceOf(resumption.planOr(choosePlan(rules, group.length, runtime.tuning)));
  const folding = new Folding(space, group);
  const frontier = new Frontier(space, folding, runtime);
  const writer = plan.writerFor?.(space, folding);
  const tally =
    resumption.tally(runtime.budget) ?? startTally(new Tally(plan.listsLayers, runtime.budget), starts, goals);
  const inFrontier = (): Iterable<ShardList> => frontier.newest(tally.depth);
  let lists = inFrontier;
  if (resumption.hasFrontiers) resumption.restore([frontier]);
  else {
    const done = (): boolean => tally.depth >= maxDepth;
    const sweep = { goals, space, tally, watch, maxDepth, done, visit: writer?.visit };
    const { over, copies } = await sweepThin(sweep, resumption.copies() ?? copiesOf(space, starts), runtime);
    lists = () => [...copies()].filter(({ key }) => folding.fold(key).key === key).sort(byKey);
    if (over) return { tally, last: { space, folding, lists } };
    frontier.load(tally.depth, copies());
  }

  while (tally.depth < maxDepth) {
    const size = await frontier.advance();
    if (frontier.exhausted) break;
    tally.add(size);
    lists = inFrontier;
    if (tally.goal === null && goals.some((goal) => frontier.holds(tally.depth, goal))) tally.goal = tally.depth;
    if (writer) await writer.write(tally.depth, lists());
    else await checkpoint(runtime.slabs, { tally, frontiers: [frontier] });
    await watch.note(tally.depth, tally.states, tally.profile);
  }
  await writer?.unfold(frontier.shards.all());
  return { tally, last: { space, folding, lists } };
}

export function startTally(tally: Tally, starts: readonly State[], goals: readonly State[]): Tally {
  tally.add(BigInt(starts.length));
  if (starts.some((start) => isAmong(goals, start))) tally.goal = 0;
  return tally;
}

/** Balls never take many moves, and nor do disks on four or more pegs that are all joined. */
export const mayBeThin = (rules: Rules): boolean => rules.kind === 'disks' && (rules.pegs === 3 || !isComplete(rules));

interface ThinSweep {
  readonly goals: readonly State[];
  readonly space: Space;
  readonly tally: Tally;
  readonly watch: Watch;
  readonly maxDepth: number;
  done(): boolean;
  /** Is told of every state, the first layer's too. With it, the sweep saves no checkpoint. */
  readonly visit?: Visit;
}

/** Sweeps while the layers stay thin. `copies` gives the last layer, to go on from unless the sweep is `over`. */
export async function sweepThin(
  { goals, space, tally, watch, maxDepth, done, visit }: ThinSweep,
  first: readonly ShardCopy[],
  { runner, slabs, tuning, thinBytes }: Runtime,
): Promise<{ over: boolean; copies(): Iterable<ShardCopy> }> {
  for (const { key, layer } of visit ? first : []) {
    for (const { tile, bit } of placesIn(space, key, layer)) visit?.(tally.depth, key, tile, bit);
  }
  const most = (): number =>
    Math.min(Math.max(tuning.thinRecords, tuning.thinSlope * tally.depth), mostThinRecords(space));
  const bytes = first.reduce((total, { layer }) => total + layer.length, 0);
  if (!mayBeThin(space.plan.rules) || bytes > most() * recordBytesOf(space))
    return { over: false, copies: () => first };

  const places = goals.map((goal) => space.locate(goal));
  const thin = new ThinSearch(await runner.loadModule(kernelOf(space)), space, thinBytes, places);
  const copies = (): Iterable<ShardCopy> => thin.copies();
  thin.load(first);
  while (!done()) {
    if (thin.crowded || thin.records > most()) return { over: false, copies };
    tally.addAll(thin.advance(tally.depth, maxDepth, most(), tally.goal === null, visit));
    if (thin.exhausted) break;
    if (tally.goal === null && thin.sawGoal) tally.goal = tally.depth;
    if (!visit) await checkpoint(slabs, { tally, plan: space.plan, copies: copies() });
    await watch.note(tally.depth, tally.states, tally.profile);
  }
  return { over: true, copies };
}
