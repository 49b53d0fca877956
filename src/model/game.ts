import { checkText } from '../base/checks.js';
import { badInput } from '../base/errors.js';
import { formatMove, formatPeg, moveOf, parseMove, sourceOf, targetOf } from './move.js';
import { explainObstacle, formatState, type Puzzle, parseState } from './notation.js';
import { type Piece, type Rules, sizeOf } from './rules.js';
import type { PuzzleSpec } from './spec.js';
import { applyMove, legalMoves, obstacle, type State } from './state.js';
import { resolveTask } from './task.js';

/** What it takes to draw a disk or a ball. */
export interface GamePiece {
  readonly label: string;
  /** From 1, the smallest disk. Every ball has size 1. */
  readonly size: number;
  /** From 0: a disk's colour or its stack in Crowd, and a number of its own for each ball. */
  readonly colour: number;
}

/** A peg puzzle's rules, as pure functions of written states and moves. Equal states are written alike. */
export interface Game {
  readonly kind: Rules['kind'];
  /** How many pieces each peg can hold. */
  readonly heights: readonly number[];
  readonly pieces: readonly GamePiece[];
  /** The moves that the move graph allows, such as `AB`. */
  readonly allowedMoves: readonly string[];
  readonly start: string;
  /** Null for London and Oxford, unless the spec has one. */
  readonly goal: string | null;
  /** The labels on each peg, from bottom to top. */
  stacks(state: string): string[][];
  legalMoves(state: string): string[];
  /** Why a move may not be made, or null if it may. */
  whyIllegal(state: string, move: string): string | null;
  /** The state after a move. Throws if the move is illegal. */
  play(state: string, move: string): string;
}

/** Needs no engine, and searches nothing. */
export function createGame(spec: PuzzleSpec): Game {
  const task = resolveTask(spec);
  const { rules, labels } = task;
  const read = (state: string): State => parseState(task, checkText('a state', state));
  const readMove = (move: string): number => parseMove(checkText('a move', move), rules.pegs);
  const refusal = (state: State, move: number): string | null =>
    whyIllegal(task, state, sourceOf(move), targetOf(move));
  return {
    kind: rules.kind,
    heights: rules.kind === 'balls' ? rules.heights : task.start.map(() => labels.length),
    pieces: labels.map((label, piece) => ({ label, ...looksOf(rules, piece) })),
    allowedMoves: rules.moves.map(formatMove),
    start: formatState(task, task.start),
    goal: task.goal && formatState(task, task.goal),
    stacks: (state) => read(state).map((stack) => stack.map((piece) => labels[piece])),
    legalMoves: (state) => legalMoves(rules, read(state)).map(formatMove),
    whyIllegal: (state, move) => refusal(read(state), readMove(move)),
    play(state, move) {
      const [before, packed] = [read(state), readMove(move)];
      const reason = refusal(before, packed);
      if (reason) throw badInput(`${formatMove(packed)} is illegal: ${reason}`);
      return formatState(task, applyMove(before, packed));
    },
  };
}

function looksOf(rules: Rules, piece: Piece): Omit<GamePiece, 'label'> {
  if (rules.kind === 'balls') return { size: 1, colour: piece };
  const size = sizeOf(rules, piece) + 1;
  return { size, colour: rules.stacks > 1 ? piece % rules.stacks : size % rules.colours };
}

/** Why the top piece of one peg may not go to another, or null if it may. Both pegs must exist. */
export function whyIllegal(puzzle: Puzzle, state: State, source: number, target: number): string | null {
  const piece = state[source].at(-1);
  if (piece === undefined) return `peg ${formatPeg(source)} is empty`;
  if (source === target) return `it starts and ends on peg ${formatPeg(source)}`;
  if (!puzzle.rules.moves.includes(moveOf(source, target))) {
    return `the rules allow no move from ${formatPeg(source)} to ${formatPeg(target)}`;
  }
  const height = state[target].length;
  const top = state[target].at(-1);
  const found = obstacle(puzzle.rules, piece, target, height, top);
  return found && explainObstacle(puzzle, found, piece, target, top as Piece);
}
