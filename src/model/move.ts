import { badInput, quote } from '../base/errors.js';

export const MAX_PEGS = 8;

/** A move from one peg to another, packed so that a long solution fits a `Uint8Array`. */
export type Move = number;

export const moveOf = (source: number, target: number): Move => source * MAX_PEGS + target;
export const sourceOf = (move: Move): number => move >> 3;
export const targetOf = (move: Move): number => move & 7;
export const reverseOf = (move: Move): Move => moveOf(targetOf(move), sourceOf(move));

export const formatPeg = (peg: number): string => String.fromCharCode(65 + peg);
export const formatMove = (move: Move): string => formatPeg(sourceOf(move)) + formatPeg(targetOf(move));

export function parsePeg(letter: string, pegs: number): number {
  const peg = letter.toUpperCase().charCodeAt(0) - 65;
  if (letter.length === 1 && peg >= 0 && peg < pegs) return peg;
  throw badInput(`there is no peg ${quote(letter)}: the pegs are A to ${formatPeg(pegs - 1)}`);
}

export function parseMove(text: string, pegs: number): Move {
  if (!/^[a-z]{2}$/i.test(text)) throw badInput(`${quote(text)} is not a move: write two pegs, such as AC`);
  const [source, target] = [parsePeg(text[0], pegs), parsePeg(text[1], pegs)];
  if (source === target) throw badInput(`${quote(text)} is not a move: its pegs must differ`);
  return moveOf(source, target);
}
