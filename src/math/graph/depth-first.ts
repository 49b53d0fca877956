import type { Job } from '../../base/job.js';
import { type Adjacency, bucketed, indices, NONE, orderOf } from './adjacency.js';

export interface Visitor {
  /** At a new vertex, reached by `arc`, which is `NONE` for a root. */
  enter(vertex: number, arc: number): void;
  /** Once an arc is done with, and for an arc of the tree all that lies beyond it. `false` stops the search. */
  finish(tail: number, arc: number, inTree: boolean): boolean;
  leave?(vertex: number): void;
}

/** Searches the whole graph, on a stack of its own, since paths run to millions. `false` if it was stopped. */
export async function depthFirst(graph: Adjacency, job: Job, visitor: Visitor): Promise<boolean> {
  const { firstArc, heads } = graph;
  const nextArc = new Int32Array(orderOf(graph)).fill(NONE);
  const path: number[] = [];
  const enter = (vertex: number, arc: number): void => {
    nextArc[vertex] = firstArc[vertex];
    path.push(vertex);
    visitor.enter(vertex, arc);
  };
  for (let root = 0, steps = 1; root < nextArc.length; root++) {
    if (nextArc[root] === NONE) enter(root, NONE);
    while (path.length > 0) {
      if (steps++ % 16384 === 0) await job.pace();
      const vertex = path[path.length - 1];
      const arc = nextArc[vertex];
      if (arc === firstArc[vertex + 1]) {
        visitor.leave?.(vertex);
        path.pop();
        const parent = path.at(-1);
        if (parent !== undefined && !visitor.finish(parent, nextArc[parent]++, true)) return false;
      } else if (nextArc[heads[arc]] === NONE) enter(heads[arc], arc);
      else if (!visitor.finish(vertex, nextArc[vertex]++, false)) return false;
    }
  }
  return true;
}

/** A partition of the vertices into classes that count from 0. */
export interface Partition {
  readonly count: number;
  readonly classOf: Int32Array;
}

/** The vertices of class k are `headsOf(result, k)`. */
export const membersOf = ({ count, classOf }: Partition): Adjacency =>
  bucketed(indices(classOf.length), count, classOf);

/** Tarjan's strong components, which are the plain components where every arc has its opposite. */
export async function strongComponents(graph: Adjacency, job: Job): Promise<Partition> {
  const classOf = new Int32Array(orderOf(graph)).fill(NONE);
  const place = new Int32Array(classOf.length);
  const lowest = new Int32Array(classOf.length);
  const open: number[] = [];
  let count = 0;
  await depthFirst(graph, job, {
    enter(vertex) {
      place[vertex] = lowest[vertex] = open.push(vertex) - 1;
    },
    finish(tail, arc) {
      const head = graph.heads[arc];
      if (classOf[head] === NONE) lowest[tail] = Math.min(lowest[tail], lowest[head]);
      return true;
    },
    leave(vertex) {
      if (lowest[vertex] < place[vertex]) return;
      for (const member of open.splice(place[vertex])) classOf[member] = count;
      count++;
    },
  });
  return { count, classOf };
}
