import { badInput, quote } from '../base/errors.js';
import { formatPeg } from '../model/move.js';
import { splitStates } from '../model/notation.js';
import type { Rules } from '../model/rules.js';
import { isFullState } from '../model/task.js';
import { bergByrdState } from './berg-byrd.js';
import { withoutZeroFraction } from './records.js';

/** The labels on each peg, or a lone peg letter. */
export type WrittenState = string[][] | string;

/** Reads the states of one problem, each from a cell or a JSON value: text, lists of labels, or a Berg–Byrd code. */
export function readWrittenStates(board: Rules, values: readonly unknown[]): WrittenState[] {
  const parsed = values.map(listsIfAny);
  const isText = (value: unknown): value is string => typeof value === 'string' && isFullState(value);
  const split = splitStates(board, parsed.filter(isText));
  return parsed.map((value) => {
    if (isText(value)) return withoutPadding(board, split.shift() as string[][]);
    if (Array.isArray(value)) return withoutPadding(board, labelsOf(board, value));
    const text = typeof value === 'object' ? JSON.stringify(value) : String(value).trim();
    if (/^[a-z]$/i.test(text)) return text;
    const code = withoutZeroFraction(text);
    if (/^\d\d$/.test(code) && board.kind === 'balls') return bergByrdState(board, code);
    throw badInput(`${quote(text)} is not a state: split its pegs with |, as in 12|3|`);
  });
}

/** An experiment's CSV export holds its lists as JSON, or as Python prints them. */
function listsIfAny(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\[\s*\[/.test(value)) return value;
  try {
    return JSON.parse(value.includes('"') ? value : value.replaceAll("'", '"'));
  } catch {
    throw badInput(`${quote(value)} is not a list of pegs`);
  }
}

function labelsOf(board: Rules, pegs: readonly unknown[]): string[][] {
  const shown = (): string => quote(JSON.stringify(pegs));
  if (!pegs.every(Array.isArray)) throw badInput(`the state ${shown()} must hold a list for each peg`);
  if (pegs.length !== board.pegs) {
    throw badInput(`the state ${shown()} has ${pegs.length} pegs, but the puzzle has ${board.pegs}`);
  }
  return pegs.map((stack) =>
    stack.map((label: unknown) => {
      if (label && typeof label === 'object') throw badInput(`the state ${shown()} has a piece that is not a label`);
      // A written state could not hold these characters.
      return String(label ?? '')
        .trim()
        .replace(/[\s,|/]+/g, '-');
    }),
  );
}

/** Drops empty slots. A lone 0 is a ball's label, unless every peg is filled to its height. */
function withoutPadding(board: Rules, pegs: string[][]): string[][] {
  if (!pegs.some((stack) => stack.includes('0') || stack.includes(''))) return pegs;
  const zeros = pegs.flat().filter((label) => label === '0').length;
  const labelled = zeros === 1 && (board.kind === 'disks' || pegs.some((s, peg) => s.length !== board.heights[peg]));
  const filled = (label: string): boolean => label !== '' && (labelled || label !== '0');
  return pegs.map((stack, peg) => {
    const pieces = stack.filter(filled);
    if (pieces.every((label, i) => label === stack[i])) return pieces;
    throw badInput(`peg ${formatPeg(peg)} has an empty slot under a piece: list each peg from the bottom up`);
  });
}
