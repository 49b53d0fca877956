import { layersFrom } from '../../src/methods/reference/layers.js';
import { parseMove } from '../../src/model/move.js';
import { applyMove, legalMoves, stateKey } from '../../src/model/state.js';

/** The distance and the number of optimal solutions by the plain search, or null if there is none. */
export function referenceAnswer({ rules, start, goals }) {
  let distance = 0n;
  for (const layer of layersFrom(rules, start)) {
    const visits = goals.flatMap((goal) => layer.get(stateKey(goal)) ?? []);
    if (visits.length > 0) return { distance, solutions: visits.reduce((paths, visit) => paths + visit.paths, 0n) };
    distance++;
  }
  return null;
}

/** The state after these moves, written or packed. Throws at an illegal one. */
export function replay({ rules, start }, moves: Iterable<string | number>) {
  let state = start;
  for (const each of moves) {
    const move = typeof each === 'string' ? parseMove(each, rules.pegs) : each;
    if (!legalMoves(rules, state).includes(move)) throw new Error(`${each} is illegal in ${stateKey(state)}`);
    state = applyMove(rules, state, move);
  }
  return state;
}
