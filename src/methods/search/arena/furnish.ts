// Writes a sweep's shards into the arena, as layout.ts describes.
import { range } from '../../../base/lists.js';
import type { State } from '../../../model/state.js';
import type { Symmetry } from '../../../model/symmetry.js';
import type { Folding } from '../folding.js';
import type { Shard, Shards } from '../shards.js';
import type { Globals } from '../space/instance.js';
import type { Kernel } from '../space/kernel.js';
import * as Layout from './layout.js';
import { roomOf } from './plan.js';

/** The most layers that the kernel finds before the host must take their sizes. */
export const LAYERS_PER_RUN = 4096;

interface Furniture {
  readonly folding: Folding;
  /** With all of their edges, in the order of their ranks. */
  readonly shards: Shards;
  readonly start: State;
  readonly goals: readonly State[];
  readonly threads: number;
}

/** Returns the globals of each thread. The start is the first layer. */
export function furnish(kernel: Kernel, { folding, shards, start, goals, threads }: Furniture): Globals[] {
  const { space } = kernel;
  const all = [...shards.all()];
  const first = writeShards(kernel, all);
  if (space.plan.rules.kind === 'balls') putAllInBorder(kernel);
  const placeOf = (state: State): number[] => {
    const { shard: key, tile, bit } = folding.locate(state);
    const shard = shards.find(key);
    return shard ? [first + shard.rank * Layout.SHARD_BYTES, tile, bit] : [];
  };
  const places = Uint32Array.from(goals.flatMap(placeOf));
  const firstGoal = kernel.place(places);
  const own = range(threads).map(() => ({ ...kernel.reserveWorkspace(), spare: kernel.reserve(4) }));
  kernel.set({ bits: space.bits, shards: first, shardsEnd: first + all.length * Layout.SHARD_BYTES });
  kernel.set({ goals: firstGoal, goalsEnd: firstGoal + places.byteLength });
  kernel.set({ queue: kernel.reserve(4 * all.length), sizes: kernel.reserve(8 * LAYERS_PER_RUN) });

  const { slotBytes } = roomOf(space);
  const firstSlot = kernel.reserveAsIs((threads + all.length) * slotBytes);
  for (const [i, { spare }] of own.entries()) kernel.words[spare / 4] = firstSlot + i * slotBytes;
  kernel.words[Layout.FRESH_SLOT / 4] = firstSlot + threads * slotBytes;
  kernel.set({ slotBytes, ...own[0] });
  kernel.call.plant(...placeOf(start));
  return own.map((each) => ({ ...kernel.globals, ...each }));
}

/** A tile's links may be a superset, and any at all makes it a border tile. */
function putAllInBorder(kernel: Kernel): void {
  const links = kernel.words.subarray(kernel.address('links') / 4);
  for (let tile = 0; tile < kernel.space.tiles; tile++) links[tile] ||= 1;
}

/** Returns the address of the first. */
function writeShards(kernel: Kernel, shards: readonly Shard[]): number {
  const { space } = kernel;
  const first = kernel.reserve(shards.length * Layout.SHARD_BYTES);
  const waysIn = shards.map((): number[] => []);
  for (const { rank, edges } of shards) {
    for (let i = 0; i < edges.length; i += 3) {
      const images = kernel.imagesOf(edges[i + 2] as Symmetry);
      waysIn[(edges[i + 1] as Shard).rank].push(first + rank * Layout.SHARD_BYTES, edges[i] as number, images);
    }
  }
  const [finishedBytes, borderBytes] = [kernel.paddedTiles / 8, roomOf(space).borderBytes];
  const finished = kernel.reserve(shards.length * finishedBytes);
  const borders = kernel.reserveAsIs(shards.length * 2 * borderBytes);
  let edges = kernel.place(Uint32Array.from(waysIn.flat()));
  for (const { rank, weight } of shards) {
    const write = (field: number, value: number): void => {
      kernel.words[(first + rank * Layout.SHARD_BYTES + field) / 4] = value;
    };
    const border = borders + 2 * rank * borderBytes;
    write(Layout.BORDER, border);
    write(Layout.BORDER_END, border);
    write(Layout.NEXT_BORDER, border + borderBytes);
    write(Layout.NEXT_BORDER_END, border + borderBytes);
    write(Layout.FINISHED, finished + rank * finishedBytes);
    write(Layout.UNFINISHED, space.tiles);
    write(Layout.WEIGHT, weight);
    write(Layout.EDGES, edges);
    edges += 4 * waysIn[rank].length;
    write(Layout.EDGES_END, edges);
  }
  return first;
}
