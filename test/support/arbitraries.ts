import fc from 'fast-check';
import { range } from '../../src/base/lists.js';
import { legalStates } from '../../src/methods/reference/legal-states.js';
import { formatMove } from '../../src/model/move.js';
import { parseMoveGraph } from '../../src/model/move-graph.js';
import { defaultLabels, formatState } from '../../src/model/notation.js';
import { stateBound } from '../../src/model/rules.js';
import { type PuzzleSpec, resolveRules } from '../../src/model/spec.js';

const graphs = (pegs: number) =>
  fc.oneof(
    fc.constantFrom('complete', 'complete', 'line', 'cycle', 'star'),
    fc.subarray(parseMoveGraph('complete', pegs).map(formatMove), { minLength: 1 }).map((moves) => moves.join()),
  );

export const hanoiRules = (pegCounts = fc.integer({ min: 3, max: 8 })) =>
  pegCounts.chain((pegs) =>
    fc.record({
      puzzle: fc.constant('hanoi'),
      pegs: fc.constant(pegs),
      colours: fc.constantFrom(1, 1, 1, 2, 3, 4, 5),
      graph: graphs(pegs),
    }),
  );

export const crowdRules = fc
  .constantFrom(3, 3, 4)
  .chain((pegs) => fc.record({ puzzle: fc.constant('crowd'), pegs: fc.constant(pegs), graph: graphs(pegs) }));

export const londonRules = fc
  .array(fc.integer({ min: 1, max: 6 }), { minLength: 2, maxLength: 5 })
  .chain((heights) =>
    fc.record({ puzzle: fc.constant('london'), heights: fc.constant(heights), graph: graphs(heights.length) }),
  );

export const anyRules = fc.oneof(hanoiRules(), hanoiRules(fc.constantFrom(3, 4)), crowdRules, londonRules);

/** Specs with a size of at most `maxStates` states, and a legal start and goal: random, or the default ones. */
export function problemSpecs(rules: fc.Arbitrary<object> = anyRules, maxStates = 5000): fc.Arbitrary<PuzzleSpec> {
  const pick = fc.option(fc.nat(), { freq: 4 });
  return fc.tuple(rules, fc.nat(3), pick, pick).map(([partial, smaller, from, to]) => {
    const spec = partial as PuzzleSpec;
    const room = spec.heights?.reduce((a, b) => a + b) ?? 20;
    const largest = range(room + 1).findLast((n) => stateBound(resolveRules(spec, n)) <= maxStates);
    const n = Math.max(1, largest - smaller);
    const resolved = resolveRules(spec, n);
    const states = [...legalStates(resolved)];
    const written = (index) =>
      formatState({ rules: resolved, labels: defaultLabels(resolved) }, states[index % states.length]);
    return {
      ...spec,
      n,
      ...(from !== null && { from: written(from) }),
      ...((to !== null || spec.heights) && { to: written(to ?? 0) }),
    };
  });
}
