import type { Job } from '../../base/job.js';
import { range } from '../../base/lists.js';
import { indices } from '../../math/graph/adjacency.js';
import { type Partition, strongComponents } from '../../math/graph/depth-first.js';
import { PermutationGroup } from '../../math/graph/permutation-group.js';
import type { StateGraph } from '../../methods/reference/state-graph.js';
import type { Rules } from '../../model/rules.js';
import type { State } from '../../model/state.js';
import { changesLooks, generatorsOf, mapPeg, mapState, type Symmetry } from '../../model/symmetry.js';
import { namesakesOf } from '../../model/traits.js';

type Relabelling = (state: State) => State;

/** The vertices that the puzzle's symmetries map to one another. `keyOf` gives the keys of `graph.vertexOf`. */
export async function orbitsOf(
  rules: Rules,
  graph: StateGraph,
  keyOf: (state: State) => string,
  job: Job,
): Promise<Partition> {
  const symmetries = [...ruleSymmetries(rules), ...namesakeSwaps(rules)];
  const heads = new Int32Array(graph.states.length * symmetries.length);
  let arc = 0;
  for (const [vertex, state] of graph.states.entries()) {
    for (const symmetry of symmetries) heads[arc++] = graph.vertexOf.get(keyOf(symmetry(state))) as number;
    if (vertex % 256 === 0) await job.pace();
  }
  const firstArc = indices(graph.states.length + 1).map((vertex) => vertex * symmetries.length);
  return strongComponents({ firstArc, heads }, job);
}

/** A few generators of the symmetries of the rules. */
function ruleSymmetries(rules: Rules): Relabelling[] {
  const group = new PermutationGroup(rules.pegs);
  const isNew = (symmetry: Symmetry): boolean => {
    const images = range(rules.pegs).map((peg) => mapPeg(symmetry, peg));
    if (changesLooks(symmetry)) return true;
    if (group.has(images)) return false;
    group.add(images);
    return true;
  };
  return generatorsOf(rules)
    .filter(isNew)
    .map((symmetry) => (state) => mapState(rules, symmetry, state));
}

/** Namesakes among the disks may trade names, size by size. */
function namesakeSwaps(rules: Rules): Relabelling[] {
  if (rules.kind === 'balls') return [];
  const run = namesakesOf(rules);
  return range(rules.n * run)
    .filter((disk) => disk % run > 0)
    .map(
      (disk) => (state) =>
        state.map((stack) => stack.map((each) => (each === disk ? disk - 1 : each === disk - 1 ? disk : each))),
    );
}
