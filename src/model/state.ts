import { type Move, sourceOf, targetOf } from './move.js';
import { colourOf, type DiskRules, type Piece, type Rules, sizeOf, turned } from './rules.js';

/** The pegs from the left, each from bottom to top. */
export type State = readonly (readonly Piece[])[];

/** Why a piece may not go on a peg. */
export type Obstacle = 'full' | 'smaller' | 'equal' | 'colour' | 'base' | 'peg';

/** What keeps `piece`, as it looks there, from lying next on `peg`, which holds `height` pieces with `top` uppermost. */
export function obstacle(
  rules: Rules,
  piece: Piece,
  peg: number,
  height: number,
  top: Piece | undefined,
): Obstacle | null {
  if (rules.kind === 'balls') return height < rules.heights[peg] ? null : 'full';
  const gap = top === undefined ? 1 : sizeOf(rules, top) - sizeOf(rules, piece);
  if (gap < 0) return 'smaller';
  if (gap === 0 && !rules.equal) return 'equal';
  return colourObstacle(rules, piece, peg, top);
}

function colourObstacle(rules: DiskRules, disk: Piece, peg: number, top: Piece | undefined): Obstacle | null {
  const colour = colourOf(rules, disk);
  if (rules.refused[peg].includes(colour)) return 'peg';
  const beneath = top === undefined ? rules.bases[peg] : colourOf(rules, top);
  if (beneath === null || !rules.barred[colour].includes(beneath)) return null;
  return top === undefined ? 'base' : 'colour';
}

export const isLegal = (rules: Rules, state: State): boolean =>
  state.every((stack, peg) => stack.every((piece, height) => !obstacle(rules, piece, peg, height, stack[height - 1])));

export function legalMoves(rules: Rules, state: State): Move[] {
  return rules.moves.filter((move) => {
    const piece = state[sourceOf(move)].at(-1);
    const target = state[targetOf(move)];
    return piece !== undefined && !obstacle(rules, turned(rules, piece), targetOf(move), target.length, target.at(-1));
  });
}

/** The state after a move, which must be legal. */
export function applyMove(rules: Rules, state: State, move: Move): State {
  const source = state[sourceOf(move)];
  const after = [...state];
  after[sourceOf(move)] = source.slice(0, -1);
  after[targetOf(move)] = [...state[targetOf(move)], turned(rules, source[source.length - 1])];
  return after;
}

export function applyMoves(rules: Rules, start: State, moves: Iterable<Move>): State {
  const state = start.map((stack) => [...stack]);
  for (const move of moves) state[targetOf(move)].push(turned(rules, state[sourceOf(move)].pop() as Piece));
  return state;
}

/** Equal exactly for equal states. */
export const stateKey = (state: State): string => state.join('|');

export const isAmong = (states: readonly State[], state: State): boolean =>
  states.map(stateKey).includes(stateKey(state));
