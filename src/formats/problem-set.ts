import { badInput, pastLimit, quote } from '../base/errors.js';
import type { Job } from '../base/job.js';
import type { Puzzle } from '../model/notation.js';
import { type PuzzleSpec, resolveRules } from '../model/spec.js';
import { byLabel, type Problem, puzzleHolding, readEnd } from '../model/task.js';
import { type FileRecord, type Layout, readRecords, withoutFences, withoutZeroFraction } from './records.js';
import { readWrittenStates } from './written-state.js';

export const MAX_PROBLEMS = 1_000_000;

type Field = 'start' | 'goal' | 'moves';

export type ProblemRecord = FileRecord<Field>;

const withSuffixes = (...stems: string[]): string[] =>
  stems.flatMap((stem) => ['', 'state', 'position', 'config', 'configuration'].map((suffix) => stem + suffix));

const LAYOUT: Layout<Field> = {
  names: {
    start: withSuffixes('start', 'starting', 'initial', 'from'),
    goal: withSuffixes('goal', 'target', 'end', 'final', 'to'),
    moves: [
      ...['', 'optimal', 'min', 'minimum', 'minimal', 'n', 'num', 'numberof'].flatMap((prefix) => [
        `${prefix}moves`,
        `${prefix}steps`,
      ]),
      ...['distance', 'minimum', 'optimum', 'optimal', 'claimed'],
    ],
  },
  required: ['start', 'goal'],
};

/** The rows of a problem set, CSV or JSON, not yet understood: one bad row must not stop the others. */
export async function readProblemSet(text: string, job: Job): Promise<ProblemRecord[]> {
  const records: ProblemRecord[] = [];
  const add = (record: ProblemRecord): void => {
    if (records.push(record) > MAX_PROBLEMS) throw pastLimit(`a set may hold up to ${MAX_PROBLEMS} problems`);
  };
  await readRecords(withoutFences(text), LAYOUT, add, job);
  if (records.length === 0) throw badInput('the set holds no problems');
  return records;
}

/** Returns what reads a row's problem. Each row has its own pieces, spelled as in the first row that had them. */
export function problemReader(spec: PuzzleSpec): (record: ProblemRecord) => Problem {
  const board = resolveRules(spec, 0);
  const puzzles = new Map<string, Puzzle>();
  return ({ values, fault }) => {
    if (fault) throw badInput(fault);
    const missing = LAYOUT.required.find((field) => values[field] === undefined);
    if (missing) throw badInput(`there is no ${missing}`);
    const [start, goal] = readWrittenStates(board, [values.start, values.goal]);
    const labels = [start, goal].find((state) => Array.isArray(state))?.flat();
    const key = labels ? caseless(labels).sort(byLabel).join('|') : '|';
    const puzzle = puzzles.get(key) ?? puzzleHolding(spec, labels);
    puzzles.set(key, puzzle);
    return { ...puzzle, start: readEnd(spec, puzzle, 'start', start)[0], goals: readEnd(spec, puzzle, 'goal', goal) };
  };
}

/** In lower case, unless case tells two labels apart. */
function caseless(labels: readonly string[]): string[] {
  const lower = labels.map((label) => label.toLowerCase());
  return new Set(lower).size === lower.length ? lower : [...labels];
}

/** The minimum that a row claims, if it claims one. */
export function claimOf({ values: { moves } }: ProblemRecord): bigint | null {
  if (moves === undefined) return null;
  if (typeof moves === 'number' && moves > Number.MAX_SAFE_INTEGER) {
    throw badInput('JSON rounds a number past 2^53: write the moves in quotes');
  }
  const text = typeof moves === 'object' ? JSON.stringify(moves) : String(moves).trim();
  if (/^(?:|na|n\/a|nan|null|none|[-?])$/i.test(text)) return null;
  const digits = withoutZeroFraction(text);
  if (!/^\+?\d+$/.test(digits)) throw badInput(`the moves must be a whole number in plain digits, not ${quote(text)}`);
  return BigInt(digits);
}
