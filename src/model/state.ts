import { type Move, sourceOf, targetOf } from './move.js';
import { coloursAllow, type Piece, type Rules, sizeOf } from './rules.js';

/** The pegs from the left, each from bottom to top. */
export type State = readonly (readonly Piece[])[];

/** Why a piece may not go on a peg. */
export type Obstacle = 'full' | 'smaller' | 'colour';

/** What keeps `piece` from lying next on `peg`, which holds `height` pieces with `top` uppermost. */
export function obstacle(
  rules: Rules,
  piece: Piece,
  peg: number,
  height: number,
  top: Piece | undefined,
): Obstacle | null {
  if (rules.kind === 'balls') return height < rules.heights[peg] ? null : 'full';
  if (top === undefined) return null;
  const gap = sizeOf(rules, top) - sizeOf(rules, piece);
  if (gap < 0) return 'smaller';
  return coloursAllow(rules.colours, gap) ? null : 'colour';
}

export function legalMoves(rules: Rules, state: State): Move[] {
  return rules.moves.filter((move) => {
    const piece = state[sourceOf(move)].at(-1);
    const target = state[targetOf(move)];
    return piece !== undefined && obstacle(rules, piece, targetOf(move), target.length, target.at(-1)) === null;
  });
}

/** The state after a move, which must be legal. */
export function applyMove(state: State, move: Move): State {
  const source = state[sourceOf(move)];
  const after = [...state];
  after[sourceOf(move)] = source.slice(0, -1);
  after[targetOf(move)] = [...state[targetOf(move)], source[source.length - 1]];
  return after;
}

/** Equal exactly for equal states. */
export const stateKey = (state: State): string => state.join('|');
