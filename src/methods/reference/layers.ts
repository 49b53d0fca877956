import type { Rules } from '../../model/rules.js';
import { applyMove, legalMoves, type State, stateKey } from '../../model/state.js';

/** A state, with the number of shortest paths that lead to it from the start. */
export interface Visit {
  readonly state: State;
  paths: bigint;
}

/** Keyed by `stateKey`. */
export type Layer = Map<string, Visit>;

/**
 * The plain breadth-first search that every fast path is tested against. It yields each layer, and after each move
 * that it tries, the number of states that it holds.
 */
export function* explore(rules: Rules, start: State): Generator<Layer | number> {
  const seen = new Set<string>();
  let layer: Layer = new Map([[stateKey(start), { state: start, paths: 1n }]]);
  while (layer.size > 0) {
    yield layer;
    const next: Layer = new Map();
    for (const [own, { state, paths }] of layer) {
      seen.add(own);
      for (const move of legalMoves(rules, state)) {
        const successor = applyMove(rules, state, move);
        const key = stateKey(successor);
        const visit = next.get(key);
        if (visit) visit.paths += paths;
        else if (!seen.has(key) && !layer.has(key)) next.set(key, { state: successor, paths });
        yield seen.size + next.size;
      }
    }
    layer = next;
  }
}

export function* layersFrom(rules: Rules, start: State): Generator<Layer> {
  for (const found of explore(rules, start)) if (typeof found !== 'number') yield found;
}
