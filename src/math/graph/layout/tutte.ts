import type { Job } from '../../../base/job.js';
import { dartLists, headsOf } from '../adjacency.js';
import { type Embedding, facesOf } from '../embedding.js';
import { type Points, pointsFor } from './points.js';

const TOLERANCE = 1e-7;
const OVER_RELAXATION = 1.8;

/**
 * A connected plane graph of three or more vertices, with straight edges that do not cross and its largest face
 * outside. By Tutte's theorem a triangulation has no crossings if each inner vertex is at the mean of its neighbours.
 * So each face is lined with a ring of helpers, one for each dart, and these are joined to one more in its middle.
 */
export async function tuttePoints(embedding: Embedding, job: Job): Promise<Points> {
  const { order, ends } = embedding;
  const [outer, ...inner] = [...facesOf(embedding)].sort((a, b) => b.length - a.length);
  const helperOf = (dart: number): number => order + dart;
  const firstMiddle = order + ends.length;
  const joined = [
    ...ends,
    ...[...ends].flatMap((tail, dart) => [helperOf(dart), tail, helperOf(dart), ends[dart ^ 1]]),
    ...inner.flatMap((face, index) =>
      face.flatMap((dart, i) => [dart, face[(i + 1) % face.length], dart].map(helperOf).concat(firstMiddle + index)),
    ),
  ];
  const total = firstMiddle + inner.length;
  const lists = dartLists({ order: total, ends: Int32Array.from(joined) });

  const points = pointsFor(total);
  const pinned = new Set(outer.map(helperOf));
  for (const [i, dart] of outer.entries()) {
    const angle = (2 * Math.PI * i) / outer.length;
    points.x[helperOf(dart)] = Math.sqrt(order) * Math.sin(angle);
    points.y[helperOf(dart)] = Math.sqrt(order) * Math.cos(angle);
  }
  const free = [...points.x.keys()].filter((vertex) => !pinned.has(vertex));
  const neighbours = free.map((vertex) => headsOf(lists, vertex));
  for (const values of [points.x, points.y]) {
    for (let change = Infinity; change > TOLERANCE; await job.pace()) {
      change = 0;
      for (const [i, vertex] of free.entries()) {
        let total = 0;
        for (const neighbour of neighbours[i]) total += values[neighbour];
        const step = total / neighbours[i].length - values[vertex];
        values[vertex] += OVER_RELAXATION * step;
        change = Math.max(change, Math.abs(step));
      }
    }
  }
  return { x: points.x.slice(0, order), y: points.y.slice(0, order) };
}
