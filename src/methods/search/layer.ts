// Reads states out of a sweep's last layer.

import { range } from '../../base/lists.js';
import type { Rules } from '../../model/rules.js';
import type { State } from '../../model/state.js';
import { mapState } from '../../model/symmetry.js';
import type { Context } from '../context.js';
import type { SearchOptions } from '../options.js';
import { runSearch } from './host.js';
import { stateBytes } from './ledger.js';
import { countStates, listOf, placesIn, widthOf, wordsOf } from './lists.js';
import type { Runtime } from './runtime.js';
import type { Space } from './space/space.js';
import { type FoldedLayer, sweepBySearch } from './sweeping.js';

/**
 * Sweeps from `starts` to exactly `depth` moves, tells `pick` how many states lie there, and returns those of the ranks
 * that it asks for. The ranks do not depend on threads or memory.
 */
export async function pickFromLayer(
  { rules, starts, depth }: { rules: Rules; starts: readonly State[]; depth: number },
  pick: (count: bigint) => readonly bigint[],
  options: SearchOptions,
  { job, platform }: Context,
): Promise<{ count: bigint; states: State[] }> {
  const plan = { rules, starts, goals: [], symmetry: options.symmetry !== false, maxDepth: depth, listsLayers: false };
  return runSearch(await platform.searchHost(), plan, options, job, async (runtime) => {
    const { tally, last } = await sweepBySearch(plan, runtime);
    const count = tally.depth === depth ? (tally.farthest as bigint) : 0n;
    return { count, states: await statesAt(last, pick(count), runtime) };
  });
}

/** The layer's first states, as many as it has up to `most`. */
export const firstStates = (layer: FoldedLayer, most: number, runtime: Runtime): Promise<State[]> =>
  statesAt(layer, range(most).map(BigInt), runtime);

/** States are ranked by shard, then by tile and bit, and then by image. A rank past the layer gives none. */
async function statesAt(
  { space, folding, lists }: FoldedLayer,
  ranks: readonly bigint[],
  { job, ledger }: Runtime,
): Promise<State[]> {
  ledger.chargeHeap(ranks.length * stateBytes(space.plan.rules), 'the states that were asked for');
  const order = range(ranks.length).sort((a, b) => Number(ranks[a] - ranks[b]));
  const states: State[] = [];
  let [next, passed] = [0, 0n];
  for (const { key, layer } of lists()) {
    if (next === order.length) break;
    const weight = folding.group.length / folding.fold(key).symmetries.length;
    const end = passed + BigInt(countStates(space, layer) * weight);
    if (ranks[order[next]] < end) {
      const images = folding.unfold(key);
      const places = placesIn(space, key, sorted(space, layer));
      for (let place = places.next().value, at = 0; next < order.length && ranks[order[next]] < end; next++) {
        const rank = Number(ranks[order[next]] - passed);
        for (; at < Math.floor(rank / weight); at++) place = places.next().value;
        states[order[next]] = mapState(space.plan.rules, images[rank % weight], space.stateAt(place));
        if (job.due) await job.pace();
      }
    }
    passed = end;
    await job.pace();
  }
  return states;
}

function sorted(space: Space, list: Uint8Array): Uint8Array {
  const [words, width] = [wordsOf(list), widthOf(space)];
  const records = range(words.length / width).sort((a, b) => words[(a + 1) * width - 1] - words[(b + 1) * width - 1]);
  return listOf(records.flatMap((record) => [...words.subarray(record * width, (record + 1) * width)]));
}
