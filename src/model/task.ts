import { fault, PegwiseError } from '../base/errors.js';
import { range, sum } from '../base/lists.js';
import { formatPeg, parsePeg } from './move.js';
import {
  checkLegal,
  defaultLabels,
  type Puzzle,
  parseState,
  sizeWritten,
  splitStates,
  stateFromLabels,
} from './notation.js';
import type { Pattern } from './rule-table.js';
import type { BallRules, DiskRules } from './rules.js';
import { nameOf, type PuzzleSpec, resolveRules, resolveTable } from './spec.js';
import { isLegal, type State, stateKey } from './state.js';
import { towerPeg } from './traits.js';

/** A spec, resolved. The nearest goal counts. Only London and Oxford can lack one. */
export interface Task extends Puzzle {
  readonly start: State;
  readonly goals: readonly State[];
}

/** A task with at least one goal. */
export type Problem = Task;

export type End = 'start' | 'goal';

const DEFAULT_BALLS = 3;

export function resolveTask(spec: PuzzleSpec): Task {
  const puzzle = resolvePuzzle(spec);
  return {
    ...puzzle,
    start: readEnd(spec, puzzle, 'start', spec.from)[0],
    goals: readEnd(spec, puzzle, 'goal', spec.to),
  };
}

export function resolveProblem(spec: PuzzleSpec): Problem {
  const task = resolveTask(spec);
  if (task.goals.length > 0) return task;
  throw fault('missing-field', `${nameOf(spec)} has no default goal: give one with \`to\``, 'to');
}

/** The rules and labels, taking the size and the balls' labels from a full state where there is one. */
function resolvePuzzle(spec: PuzzleSpec): Puzzle {
  const full = [spec.from, spec.to].filter(isFullState);
  const [written] = full.length > 0 ? splitStates(resolveRules(spec, 0), full) : [];
  return puzzleHolding(spec, written?.flat());
}

/** As opposed to a lone peg letter. */
export const isFullState = (text: string | undefined): text is string => /[|/]/.test(text ?? '');

/** The puzzle whose pieces are these, where a state has named them. */
export function puzzleHolding(spec: PuzzleSpec, written: readonly string[] | undefined): Puzzle {
  const board = resolveRules(spec, 0);
  const implied = written && sizeWritten(board, written);
  const n = spec.n ?? implied ?? (board.kind === 'balls' ? DEFAULT_BALLS : null);
  if (n === null) throw fault('missing-field', 'give the number of disks with `n`, or a full state', 'n');
  const rules = resolveRules(spec, n);
  if (implied !== undefined && implied !== n)
    throw fault('conflict', `\`n\` is ${n}, but the state has size ${implied}`, 'n');
  return { rules, labels: rules.kind === 'balls' && written ? written.toSorted(byLabel) : defaultLabels(rules) };
}

/** Puts 9 before 10. */
export const byLabel = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : Number(a > b));

/**
 * The start, or the goals: from a state as text or as the labels on each peg, from a lone peg letter, or else the
 * puzzle's own.
 */
export function readEnd(spec: PuzzleSpec, puzzle: Puzzle, end: End, written: string | string[][] | undefined): State[] {
  const { rules } = puzzle;
  try {
    if (Array.isArray(written)) return [stateFromLabels(puzzle, written)];
    if (written !== undefined && !/^\s*[a-z]\s*$/i.test(written)) return [parseState(puzzle, written)];
    const peg = written === undefined ? null : parsePeg(written.trim(), rules.pegs);
    const states = rules.kind === 'balls' ? ballEnds(rules, end, peg) : diskEnds(spec, rules, end, peg);
    const legal = states.filter((state) => isLegal(rules, state));
    if (legal.length === 0 && states.length > 0) checkLegal(puzzle, states[0]);
    return legal.length > 1 ? [...new Map(legal.map((state) => [stateKey(state), state])).values()] : legal;
  } catch (error) {
    if (!(error instanceof PegwiseError)) throw error;
    const code = error.code === 'bad-value' ? 'illegal-state' : error.code;
    throw fault(code, `illegal ${end}: ${error.message}`, end === 'start' ? 'from' : 'to');
  }
}

function ballEnds({ n, heights }: BallRules, end: End, peg: number | null): State[] {
  const balls = range(n);
  if (peg !== null) return [heights.map((_, each) => (each === peg ? balls : []))];
  return end === 'start'
    ? [heights.map((height, each) => balls.slice(sum(heights.slice(0, each))).slice(0, height))]
    : [];
}

function diskEnds(spec: PuzzleSpec, rules: DiskRules, end: End, peg: number | null): State[] {
  const { start, goals } = resolveTable(spec);
  const own = end === 'start' ? [start] : goals;
  if (peg === null) return own.map((pattern) => stateOf(rules, pattern));
  // A peg letter takes the table's own towers there.
  const towers = [own, [start]].find((patterns) => patterns.flat().every((size) => towerPeg(size) !== null));
  if (!towers) {
    throw fault(
      'illegal-state',
      `${nameOf(spec)} has several towers, so write the state in full, not as ${formatPeg(peg)}`,
    );
  }
  const moved = (pattern: Pattern): Pattern =>
    pattern.map((size) => size.map((_, each) => (each === peg ? size.flat() : [])));
  return towers.map((pattern) => stateOf(rules, moved(pattern)));
}

function stateOf({ n, pegs, looks }: DiskRules, pattern: Pattern): State {
  return range(pegs).map((peg) => {
    const stack: number[] = [];
    for (let size = n - 1; size >= 0; size--) {
      for (const look of pattern[size % pattern.length][peg]) stack.push(size * looks + look);
    }
    return stack;
  });
}
