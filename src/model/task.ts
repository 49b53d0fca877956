import { checkText } from '../base/checks.js';
import { badInput, PegwiseError } from '../base/errors.js';
import { range, sum } from '../base/lists.js';
import { parsePeg } from './move.js';
import { checkLegal, defaultLabels, type Puzzle, parseState, splitStates, stateFromLabels } from './notation.js';
import type { DiskRules, Rules } from './rules.js';
import { type PuzzleSpec, resolveRules } from './spec.js';
import type { State } from './state.js';

/** A validated spec. Only London and Oxford can lack a goal. */
export interface Task extends Puzzle {
  readonly start: State;
  readonly goal: State | null;
}

/** A task with a goal. */
export interface Problem extends Task {
  readonly goal: State;
}

const DEFAULT_BALLS = 3;

export function resolveTask(spec: PuzzleSpec): Task {
  const puzzle = resolvePuzzle(spec);
  const { rules } = puzzle;
  return {
    ...puzzle,
    start: spec.from === undefined ? defaultStart(rules) : readState(puzzle, 'start', spec.from),
    goal: spec.to === undefined ? defaultGoal(rules) : readState(puzzle, 'goal', spec.to),
  };
}

export function resolveProblem(spec: PuzzleSpec): Problem {
  const { goal, ...task } = resolveTask(spec);
  if (!goal) throw badInput(`${spec.puzzle} has no default goal: give one with --to ("to" in a request)`);
  return { ...task, goal };
}

/** The rules and labels, taking the size and the balls' labels from a full state where there is one. */
function resolvePuzzle(spec: PuzzleSpec): Puzzle {
  const full = [spec.from, spec.to].filter((text) => text !== undefined && isFullState(checkText('a state', text)));
  const [written] = splitStates(resolveRules(spec, 0), full as string[]);
  return puzzleHolding(spec, written?.flat());
}

/** As opposed to a lone peg letter. */
export const isFullState = (text: string): boolean => /[|/]/.test(text);

/** The puzzle whose pieces are these, where a state has named them. */
export function puzzleHolding(spec: PuzzleSpec, written: readonly string[] | undefined): Puzzle {
  const board = resolveRules(spec, 0);
  const implied = written && Math.ceil(written.length / (board.kind === 'disks' ? board.stacks : 1));
  const n = spec.n ?? implied ?? (board.kind === 'balls' ? DEFAULT_BALLS : null);
  if (n === null) throw badInput('give the number of disks with -n ("n" in a request), or a full state');
  const rules = resolveRules(spec, n);
  if (implied !== undefined && implied !== n) throw badInput(`n is ${n}, but the state has size ${implied}`);
  return { rules, labels: rules.kind === 'balls' && written ? written.toSorted(byLabel) : defaultLabels(rules) };
}

/** Puts 9 before 10. */
export const byLabel = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : Number(a > b));

/** A state as text, as a lone peg letter, or as the labels on each peg. */
export function readState(puzzle: Puzzle, role: string, written: string | string[][]): State {
  try {
    if (Array.isArray(written)) return stateFromLabels(puzzle, written);
    const letter = written.trim();
    if (!/^[a-z]$/i.test(letter)) return parseState(puzzle, written);
    const state = towerOn(puzzle.rules, parsePeg(letter, puzzle.rules.pegs));
    checkLegal(puzzle, state);
    return state;
  } catch (error) {
    throw error instanceof PegwiseError ? badInput(`illegal ${role}: ${error.message}`) : error;
  }
}

/** Every piece on one peg. */
export function towerOn(rules: Rules, peg: number): State {
  if (rules.kind === 'disks' && rules.stacks > 1) throw badInput('crowd has three towers, so write the state in full');
  const tower = rules.kind === 'disks' ? range(rules.n).reverse() : range(rules.n);
  return range(rules.pegs).map((each) => (each === peg ? tower : []));
}

/** Crowd's stacks on the first pegs, each `shift` pegs on from its own. */
function stacksShifted({ n, pegs, stacks }: DiskRules, shift: number): State {
  const disksOf = (stack: number): number[] => range(n).map((i) => (n - 1 - i) * stacks + stack);
  return range(pegs).map((peg) => (peg < stacks ? disksOf((peg + stacks - shift) % stacks) : []));
}

function defaultStart(rules: Rules): State {
  if (rules.kind === 'disks') return stacksShifted(rules, 0);
  const balls = range(rules.n);
  return rules.heights.map((height, peg) => balls.slice(sum(rules.heights.slice(0, peg))).slice(0, height));
}

function defaultGoal(rules: Rules): State | null {
  if (rules.kind === 'balls') return null;
  return rules.stacks > 1 ? stacksShifted(rules, 1) : towerOn(rules, rules.pegs - 1);
}
