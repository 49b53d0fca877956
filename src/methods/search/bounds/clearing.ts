// Sweeps of smaller puzzles, outwards from every state that lets a larger disk leave the source peg.
import { range } from '../../../base/lists.js';
import { type DiskRules, stateBound } from '../../../model/rules.js';
import type { Symmetry } from '../../../model/symmetry.js';
import { Distances } from '../../distances.js';
import { distanceWriter } from '../distance-writer.js';
import { Folding } from '../folding.js';
import { Frontier } from '../frontier.js';
import { listOf, type ShardCopy, widthOf, wordsOf } from '../lists.js';
import type { Runtime } from '../runtime.js';
import type { Shard } from '../shards.js';
import type { Sizes } from '../space/channels.js';
import { DiskSpace } from '../space/disk-space.js';
import { choosePlan } from '../space/plan.js';
import type { Plan } from '../space/space.js';
import { Watch } from '../watch.js';

/** A bound is a byte. A greater distance counts as this, which is still a lower bound. */
const FARTHEST = 255;

/** The puzzles are plain, so a digit is a peg. The group keeps the source. */
export interface Clearing {
  readonly source: number;
  readonly group: readonly Symmetry[];
  readonly runtime: Runtime;
}

/** By the index of each state: the fewest moves that clear the source and one other peg. */
export async function exactBounds(rules: DiskRules, clearing: Clearing): Promise<Uint8Array> {
  const { group, runtime } = clearing;
  const space = new DiskSpace(choosePlan(rules, group.length, runtime.tuning) as Plan<DiskRules>);
  const folding = new Folding(space, group);
  const distances = new Distances(rules, runtime.budget, (bytes) => runtime.ledger.charge(bytes));
  const writer = distanceWriter(distances, space, folding, runtime);
  const shards = await sweep(space, folding, clearing, (frontier) =>
    writer.write(Math.min(frontier.depth, FARTHEST - 1), frontier.newest(frontier.depth)),
  );
  await writer.unfold(shards);
  return distances.array as Uint8Array;
}

/** By folded shard and by tile: the least of those numbers over the tile's states. */
export async function tileBounds(space: DiskSpace, clearing: Clearing): Promise<Map<string, Uint8Array>> {
  const { job, ledger } = clearing.runtime;
  const bounds = new Map<string, Uint8Array>();
  /** By shard: its tiles that no layer has touched. */
  const untouched = new Map<string, number>();
  await sweep(space, new Folding(space, clearing.group), clearing, async (frontier) => {
    const depth = Math.min(frontier.depth, FARTHEST - 1);
    for (const [{ key }, part] of frontier.layer) {
      if (!bounds.has(key)) {
        ledger.charge(space.tiles);
        bounds.set(key, new Uint8Array(space.tiles).fill(FARTHEST));
      }
      let left = untouched.get(key) ?? space.tiles;
      if (left === 0) continue;
      left -= touch(bounds.get(key) as Uint8Array, wordsOf(frontier.layers.read(part)), widthOf(space), depth);
      untouched.set(key, left);
      if (job.due) await job.pace();
    }
  });
  return bounds;
}

/** Returns how many of the list's tiles were untouched. */
function touch(bounds: Uint8Array, words: Uint32Array, width: number, depth: number): number {
  let touched = 0;
  for (let at = width - 1; at < words.length; at += width) {
    if (bounds[words[at]] !== FARTHEST) continue;
    bounds[words[at]] = depth;
    touched++;
  }
  return touched;
}

/** Shows `note` each layer, and returns the shards. It saves no checkpoint. */
async function sweep(
  space: DiskSpace,
  folding: Folding,
  { source, runtime }: Clearing,
  note: (frontier: Frontier) => Promise<void>,
): Promise<Shard[]> {
  const watch = new Watch(runtime.job, stateBound(space.plan.rules), null, 'bounding states');
  const frontier = new Frontier(space, folding, runtime);
  frontier.load(0, clearStates(space, folding, source));
  for (let states = 0n; !frontier.exhausted; states += await frontier.advance()) {
    await note(frontier);
    await watch.note(frontier.depth, states);
  }
  const shards = [...frontier.shards.all()];
  frontier.close();
  return shards;
}

/** The states with the source and some other peg clear, in the folded shards. */
function* clearStates(space: DiskSpace, folding: Folding, source: number): Generator<ShardCopy> {
  const { rules, bitDigits, tileDigits } = space.plan;
  const others = 2 ** rules.pegs - 1 - 2 ** source;
  const isClear = (used: number): boolean => (used & ~others) === 0 && used !== others;
  const pegsUsed = (sizes: Sizes): number[] =>
    range(sizes.count).reduce(
      (shorter) => range(rules.pegs).flatMap((peg) => shorter.map((used) => used | (1 << peg))),
      [0],
    );
  const [byBit, byTile] = [pegsUsed(space.bitSizes), pegsUsed(space.tileSizes)];

  /** By the pegs that the larger disks use: the words of a tile, and the list of a shard. */
  const tiles = range(others + 1).map((used) => {
    const words = new Array<number>(widthOf(space) - 1).fill(0);
    for (const [bit, own] of byBit.entries()) if (isClear(used | own)) words[bit >> 5] |= 1 << bit;
    return words;
  });
  const lists: Uint8Array[] = [];
  const listFor = (used: number): Uint8Array =>
    listOf(byTile.flatMap((own, tile) => (isClear(used | own) ? [...tiles[used | own], tile] : [])));

  // The start of a least image is a least image too.
  function* extend(key: string, used: number): Generator<ShardCopy> {
    if (!isClear(used) || folding.fold(key).key !== key) return;
    if (key.length < rules.n - bitDigits - tileDigits) {
      for (const peg of range(rules.pegs)) yield* extend(key + String.fromCharCode(peg), used | (1 << peg));
      return;
    }
    lists[used] ??= listFor(used);
    yield { key, layer: lists[used], seen: lists[used] };
  }
  yield* extend('', 0);
}
