import { range } from '../../base/lists.js';
import { type Piece, pieceCount, type Rules } from '../../model/rules.js';
import { obstacle, type State } from '../../model/state.js';

/** Every legal state, reachable or not, each once. */
export function* legalStates(rules: Rules): Generator<State> {
  const empty = range(rules.pegs).map(() => []);
  yield* withPieces(rules, empty, pieceCount(rules) - 1);
}

/** Adds pieces from the largest down, each at every height where it may lie. */
function* withPieces(rules: Rules, state: State, piece: Piece): Generator<State> {
  if (piece < 0) {
    yield state;
    return;
  }
  for (const [peg, stack] of state.entries()) {
    for (let height = stack.length; height >= 0; height--) {
      const grown = stack.toSpliced(height, 0, piece);
      const fits = grown.every((each, i) => i < height || obstacle(rules, each, peg, i, grown[i - 1]) === null);
      if (fits) yield* withPieces(rules, state.with(peg, grown), piece - 1);
    }
  }
}
