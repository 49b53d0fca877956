import type { Job } from '../../base/job.js';
import { range } from '../../base/lists.js';
import { indices } from '../../math/graph/adjacency.js';
import { type Partition, strongComponents } from '../../math/graph/depth-first.js';
import { type Permutation, PermutationGroup } from '../../math/graph/permutation-group.js';
import type { StateGraph } from '../../methods/reference/state-graph.js';
import { moveOf } from '../../model/move.js';
import type { Rules } from '../../model/rules.js';
import type { State } from '../../model/state.js';

type Symmetry = (state: State) => State;

/** The vertices that the puzzle's symmetries map to one another. `keyOf` gives the keys of `graph.vertexOf`. */
export async function orbitsOf(
  rules: Rules,
  graph: StateGraph,
  keyOf: (state: State) => string,
  job: Job,
): Promise<Partition> {
  const symmetries = [...pegSymmetries(rules), ...equalDiskSwaps(rules)];
  const heads = new Int32Array(graph.states.length * symmetries.length);
  let arc = 0;
  for (const [vertex, state] of graph.states.entries()) {
    for (const symmetry of symmetries) heads[arc++] = graph.vertexOf.get(keyOf(symmetry(state))) as number;
    if (vertex % 256 === 0) await job.pace();
  }
  const firstArc = indices(graph.states.length + 1).map((vertex) => vertex * symmetries.length);
  return strongComponents({ firstArc, heads }, job);
}

/** A few generators of the permutations of the pegs that keep the moves and the heights. */
function pegSymmetries(rules: Rules): Symmetry[] {
  const pegs = range(rules.pegs);
  const allows = (source: number, target: number): boolean => rules.moves.includes(moveOf(source, target));
  const fits = (images: Permutation, image: number, peg = images.length): boolean =>
    (rules.kind === 'disks' || rules.heights[peg] === rules.heights[image]) &&
    images.every(
      (taken, other) =>
        taken !== image && allows(peg, other) === allows(image, taken) && allows(other, peg) === allows(taken, image),
    );
  function* completions(images: Permutation, choices = pegs): Generator<Permutation> {
    if (images.length === rules.pegs) yield images;
    else for (const image of choices) if (fits(images, image)) yield* completions([...images, image]);
  }
  const group = new PermutationGroup(rules.pegs);
  const symmetries: Symmetry[] = [];
  // One for each way to fix the first pegs and move the next, unless those before it generate it.
  for (const peg of pegs.toReversed()) {
    for (const image of pegs.slice(peg + 1)) {
      const [images] = completions(range(peg), [image]);
      if (!images || group.has(images)) continue;
      group.add(images);
      symmetries.push((state) => images.map((each) => state[each]));
    }
  }
  return symmetries;
}

/** Crowd's disks of one size may trade names. */
function equalDiskSwaps(rules: Rules): Symmetry[] {
  if (rules.kind === 'balls') return [];
  return range(rules.n * rules.looks)
    .filter((disk) => disk % rules.looks > 0)
    .map(
      (disk) => (state) =>
        state.map((stack) => stack.map((each) => (each === disk ? disk - 1 : each === disk - 1 ? disk : each))),
    );
}
