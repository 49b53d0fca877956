import type { Rules } from '../../model/rules.js';
import { applyMove, legalMoves, type State, stateKey } from '../../model/state.js';

/** A state, with the number of shortest paths that lead to it from the start. */
export interface Visit {
  readonly state: State;
  paths: bigint;
}

/** The plain breadth-first search that every fast path is tested against. Layers are keyed by `stateKey`. */
export function* layersFrom(rules: Rules, start: State): Generator<Map<string, Visit>> {
  const seen = new Set<string>();
  let layer = new Map<string, Visit>([[stateKey(start), { state: start, paths: 1n }]]);
  while (layer.size > 0) {
    yield layer;
    for (const key of layer.keys()) seen.add(key);
    const next = new Map<string, Visit>();
    for (const { state, paths } of layer.values()) {
      for (const move of legalMoves(rules, state)) {
        const successor = applyMove(rules, state, move);
        const key = stateKey(successor);
        if (seen.has(key)) continue;
        const visit = next.get(key);
        if (visit) visit.paths += paths;
        else next.set(key, { state: successor, paths });
      }
    }
    layer = next;
  }
}
