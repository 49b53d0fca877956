import { range } from '../../base/lists.js';
import { type Piece, type Rules, sizeRules, turnsOf } from '../../model/rules.js';
import { obstacle, type State, stateKey } from '../../model/state.js';

/** Every legal state, reachable or not, each once. */
export function* legalStates(rules: Rules): Generator<State> {
  const empty: State = range(rules.pegs).map(() => []);
  const fits = (state: State, floor: State): boolean =>
    state.every((stack, peg) =>
      stack.every((piece, i) => i < floor[peg].length || !obstacle(rules, piece, peg, i, stack[i - 1])),
    );
  function* withBalls(state: State, ball: Piece): Generator<State> {
    if (ball < 0) yield state;
    else for (const grown of insertions(state, empty, ball)) if (fits(grown, empty)) yield* withBalls(grown, ball - 1);
  }
  if (rules.kind === 'balls') return yield* withBalls(empty, rules.n - 1);
  const { looks } = rules;
  const sizeAt = sizeRules.bind(null, rules);
  // Only a whole size is tested, since a later disk may come between two that may not touch.
  function* withSizes(floor: State, size: number): Generator<State> {
    if (size < 0) return yield floor;
    let states = [floor];
    for (const disk of sizeAt(size).disks.toReversed()) {
      const pieces = turnsOf(sizeAt(size), disk).map((look) => size * looks + look);
      const grown = states.flatMap((state) => pieces.flatMap((piece) => insertions(state, floor, piece)));
      states = states.length > 1 ? [...new Map(grown.map((state) => [stateKey(state), state])).values()] : grown;
    }
    for (const state of states) if (fits(state, floor)) yield* withSizes(state, size - 1);
  }
  yield* withSizes(empty, rules.n - 1);
}

/** The state with one more piece, at each place above those of `floor`. */
const insertions = (state: State, floor: State, piece: Piece): State[] =>
  state.flatMap((stack, peg) =>
    range(stack.length - floor[peg].length + 1).map((down) =>
      state.with(peg, stack.toSpliced(stack.length - down, 0, piece)),
    ),
  );
