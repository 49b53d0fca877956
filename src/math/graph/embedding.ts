import { runFailed } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import { dartLists, degreesOf, type EdgeList } from './adjacency.js';
import { strongComponents } from './depth-first.js';
import { planarRotation } from './planarity.js';

/** A graph on a surface: `next[d]` is the dart that follows dart d round its tail. */
export interface Embedding extends EdgeList {
  readonly next: Int32Array;
}

/** Each cycle of a permutation of the numbers below `length`. */
function* cyclesOf(length: number, image: (item: number) => number): Generator<number[]> {
  const seen = new Uint8Array(length);
  for (let first = 0; first < length; first++) {
    if (seen[first]) continue;
    const cycle: number[] = [];
    for (let item = first; !seen[item]; item = image(item)) {
      seen[item] = 1;
      cycle.push(item);
    }
    yield cycle;
  }
}

/** The darts along each face. */
export const facesOf = ({ next }: Embedding): Generator<number[]> => cyclesOf(next.length, (dart) => next[dart ^ 1]);

/** The darts round each vertex that has any. */
export const ringsOf = ({ next }: Embedding): Generator<number[]> => cyclesOf(next.length, (dart) => next[dart]);

/** Whether `next` goes once round each vertex, and every component has Euler's V − E + F = 2. */
export async function isPlane(embedding: Embedding, job: Job): Promise<boolean> {
  const { order, ends, next } = embedding;
  const lists = dartLists(embedding);
  const degrees = degreesOf(lists);
  let characteristic = order - ends.length / 2;
  let steps = 0;
  for (const ring of ringsOf(embedding)) {
    const vertex = ends[ring[0]];
    const closes = next[ring[ring.length - 1]] === ring[0] && ring.length === degrees[vertex];
    if (!closes || ring.some((dart) => ends[dart] !== vertex)) return false;
    if (++steps % 4096 === 0) await job.pace();
  }
  for (const _ of facesOf(embedding)) if (++characteristic % 4096 === 0) await job.pace();
  // A lone vertex has one face and no dart. No component can have more than 2, so the sum decides.
  characteristic += degrees.filter((degree) => degree === 0).length;
  return characteristic === 2 * (await strongComponents(lists, job)).count;
}

/** A checked embedding in the plane, or null if the graph has none. */
export async function embed(graph: EdgeList, job: Job): Promise<Embedding | null> {
  const next = await planarRotation(graph, job);
  const embedding = next && { ...graph, next };
  if (embedding && !(await isPlane(embedding, job))) throw runFailed("a bug: an embedding broke Euler's formula");
  return embedding;
}
