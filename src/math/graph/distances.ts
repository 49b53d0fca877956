import type { Adjacency } from './adjacency.js';

/** The distance from the nearest of `sources` to each vertex, or -1 where there is no way. */
export function distancesFrom({ firstArc, heads }: Adjacency, ...sources: number[]): Int32Array {
  const distances = new Int32Array(firstArc.length - 1).fill(-1);
  const queue = new Int32Array(distances.length);
  for (const source of sources) distances[source] = 0;
  queue.set(sources);
  for (let read = 0, write = sources.length; read < write; read++) {
    const tail = queue[read];
    for (let arc = firstArc[tail]; arc < firstArc[tail + 1]; arc++) {
      if (distances[heads[arc]] >= 0) continue;
      distances[heads[arc]] = distances[tail] + 1;
      queue[write++] = heads[arc];
    }
  }
  return distances;
}

/** Every arc turned round. */
export function transposed({ firstArc, heads }: Adjacency): Adjacency {
  const ends = new Int32Array(firstArc.length);
  for (const head of heads) ends[head]++;
  for (let vertex = 1; vertex < ends.length; vertex++) ends[vertex] += ends[vertex - 1];
  // Each vertex's run fills from its end, which leaves `ends` at the starts.
  const tails = new Int32Array(heads.length);
  for (let tail = 0; tail < firstArc.length - 1; tail++) {
    for (let arc = firstArc[tail]; arc < firstArc[tail + 1]; arc++) tails[--ends[heads[arc]]] = tail;
  }
  return { firstArc: ends, heads: tails };
}
