// McKay's formats: strings of bits, six to a character, from '?' up.
import { type Adjacency, dartLists, type EdgeList, headsOf, orderOf } from './adjacency.js';

const textOf = (sextets: Uint8Array): string => new TextDecoder().decode(sextets.map((sextet) => sextet + 63));

function orderText(order: number): string {
  const [marks, digits] = order < 63 ? [0, 1] : order < 258_048 ? [1, 3] : [2, 6];
  return (
    '~'.repeat(marks) + textOf(new Uint8Array(digits).map((_, i) => Math.floor(order / 64 ** (digits - 1 - i)) % 64))
  );
}

/** A matrix of bits by rows, of which row v has `lengthOf(v)` columns, and a 1 for each head of v among them. */
function* matrix(graph: Adjacency, lengthOf: (vertex: number) => number): Generator<string> {
  let [carried, used] = [0, 0];
  for (let vertex = 0; vertex < orderOf(graph); vertex++) {
    const length = lengthOf(vertex);
    const sextets = new Uint8Array(Math.floor((used + length) / 6) + 1);
    sextets[0] = carried;
    for (const head of headsOf(graph, vertex)) {
      if (head < length) sextets[Math.floor((used + head) / 6)] |= 32 >> ((used + head) % 6);
    }
    [carried, used] = [sextets[sextets.length - 1], (used + length) % 6];
    yield textOf(sextets.subarray(0, -1));
  }
  yield `${used > 0 ? textOf(Uint8Array.of(carried)) : ''}\n`;
}

export function* graph6(graph: EdgeList): Generator<string> {
  yield orderText(graph.order);
  yield* matrix(dartLists(graph), (vertex) => vertex);
}

export function* digraph6(graph: Adjacency): Generator<string> {
  yield `&${orderText(orderOf(graph))}`;
  yield* matrix(graph, () => orderOf(graph));
}

/** Pairs of a bit and a vertex. The bit steps the current vertex on; a larger vertex replaces it, a smaller is joined to it. */
export function* sparse6(graph: EdgeList): Generator<string> {
  const { order } = graph;
  const lists = dartLists(graph);
  const width = 32 - Math.clz32(order - 1);
  let [bits, count, current] = [0, 0, 0];
  function put(value: number, length: number): string {
    let text = '';
    bits = (bits << length) | value;
    for (count += length; count >= 6; count -= 6) text += String.fromCharCode(63 + ((bits >> (count - 6)) & 63));
    return text;
  }
  const pair = (step: boolean, vertex: number): string => put(Number(step), 1) + put(vertex, width);
  yield `:${orderText(order)}`;
  for (let vertex = 0; vertex < order; vertex++) {
    for (const head of headsOf(lists, vertex).toSorted()) {
      if (head > vertex) break;
      yield vertex > current + 1 ? pair(true, vertex) + pair(false, head) : pair(vertex > current, head);
      current = vertex;
    }
  }
  // The padding is all ones, unless that would read as a loop at the last vertex.
  const spare = (6 - count) % 6;
  const misread = order === 2 ** width && current === order - 2 && spare > width;
  yield `${put(2 ** (spare - Number(misread)) - 1, spare)}\n`;
}
