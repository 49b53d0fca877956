import { badInput, quote } from '../base/errors.js';
import { range } from '../base/lists.js';
import { formatPeg } from './move.js';
import { type Piece, pieceCount, type Rules, sizeOf } from './rules.js';
import { type Obstacle, obstacle, type State } from './state.js';

/** Rules, with the name that each piece goes by. */
export interface Puzzle {
  readonly rules: Rules;
  readonly labels: readonly string[];
}

const STACK_LETTERS = 'rwb';

export function defaultLabels(rules: Rules): string[] {
  return range(pieceCount(rules)).map((piece) =>
    rules.kind === 'disks' && rules.stacks > 1
      ? `${STACK_LETTERS[piece % rules.stacks]}${sizeOf(rules, piece) + 1}`
      : String(piece + 1),
  );
}

/** Splits a written state into the labels on each peg. `words` says that the labels are known to be long. */
function splitState(rules: Rules, text: string, words = false): string[][] {
  let parts = text.split(/[|/]/).map((part) => part.trim());
  // PEBL puts a bar at each end as well.
  if (parts.length === rules.pegs + 2 && parts[0] === '' && parts.at(-1) === '') parts = parts.slice(1, -1);
  if (parts.length !== rules.pegs) {
    throw badInput(`the state ${quote(text)} has ${parts.length} pegs, but the puzzle has ${rules.pegs}`);
  }
  const lettered = rules.kind === 'disks' && rules.stacks > 1;
  const label = lettered ? /[a-z]\d+|[^\s,]/giu : words || holdsWords(parts) ? /[^\s,]+/gu : /./gu;
  return parts.map((part) => part.match(label) ?? []);
}

/** `red|green|blue` has no two pieces to put a comma between, and as letters it would repeat a piece. */
function holdsWords(parts: readonly string[]): boolean {
  if (parts.some((part) => /[\s,]/.test(part))) return true;
  const filled = parts.filter(Boolean);
  const letters = [...filled.join('')];
  const repeats = new Set(letters).size < letters.length;
  return repeats && filled.length > 1 && filled.every((part) => /^\p{L}\p{Ll}{2,}$/u.test(part));
}

/** Looks pieces up by label. Letter case matters only where it tells two pieces apart. */
export function pieceFinder({ labels }: Puzzle): (label: string) => Piece | undefined {
  const pieces = new Map<string, Piece>();
  for (const [piece, label] of labels.entries()) pieces.set(label.toLowerCase(), piece);
  for (const [piece, label] of labels.entries()) pieces.set(label, piece);
  return (label) => pieces.get(label) ?? pieces.get(label.toLowerCase());
}

/** The legal state with these labels on its pegs. */
export function stateFromLabels(puzzle: Puzzle, pegs: readonly (readonly string[])[]): State {
  const { rules, labels } = puzzle;
  const noun = nounOf(rules);
  const find = pieceFinder(puzzle);
  const placed = new Set<Piece>();
  const state = pegs.map((stack) =>
    stack.map((label) => {
      const piece = find(label);
      if (piece === undefined) throw badInput(`there is no ${noun} ${quote(label)} among ${quote(labels.join(' '))}`);
      if (placed.has(piece)) throw badInput(`${noun} ${label} appears twice`);
      placed.add(piece);
      return piece;
    }),
  );
  const missing = labels.find((_, piece) => !placed.has(piece));
  if (missing !== undefined) throw badInput(`${noun} ${missing} is missing`);
  checkLegal(puzzle, state);
  return state;
}

/** Splits the states of one problem. Where one shows that the balls' labels are words, they are words in all. */
export function splitStates(rules: Rules, texts: readonly string[]): string[][][] {
  const apart = texts.map((text) => splitState(rules, text));
  const words = rules.kind === 'balls' && apart.some((pegs) => pegs.some((stack) => stack.some(isLong)));
  return words ? texts.map((text) => splitState(rules, text, true)) : apart;
}

export const parseState = (puzzle: Puzzle, text: string): State =>
  stateFromLabels(puzzle, splitState(puzzle.rules, text, hasLongLabels(puzzle)));

const isLong = (label: string): boolean => label.length > 1 && [...label].length > 1;

const hasLongLabels = ({ labels }: Puzzle): boolean => labels.some(isLong);

export function formatState(puzzle: Puzzle, state: State): string {
  const separator = hasLongLabels(puzzle) ? ',' : '';
  const parts = state.map((stack) => stack.map((piece) => puzzle.labels[piece]).join(separator));
  // Without a comma, `b1|b2|` would read back as four balls.
  if (separator && puzzle.rules.kind === 'balls' && !holdsWords(parts)) parts[parts.findIndex(Boolean)] += ',';
  return parts.join('|');
}

export function checkLegal(puzzle: Puzzle, state: State): void {
  for (const [peg, stack] of state.entries()) {
    for (const [height, piece] of stack.entries()) {
      const found = obstacle(puzzle.rules, piece, peg, height, stack[height - 1]);
      if (found) throw badInput(explainObstacle(puzzle, found, piece, peg, stack[height - 1]));
    }
  }
}

/** Why `piece` may not lie on `top`, the uppermost piece of `peg`. */
export function explainObstacle(
  { rules, labels }: Puzzle,
  found: Obstacle,
  piece: Piece,
  peg: number,
  top: Piece,
): string {
  if (rules.kind === 'balls') {
    const height = rules.heights[peg];
    return `peg ${formatPeg(peg)} holds only ${height} ${height === 1 ? 'ball' : 'balls'}`;
  }
  const reason = found === 'smaller' ? 'is smaller' : 'has the same colour';
  return `disk ${labels[piece]} on disk ${labels[top]}, which ${reason}`;
}

export const nounOf = (rules: Rules): string => (rules.kind === 'disks' ? 'disk' : 'ball');
