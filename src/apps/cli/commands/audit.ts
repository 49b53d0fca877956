import type { Command } from 'commander';
import { badInput, pastLimit } from '../../../base/errors.js';
import type { AuditedProblem, AuditRequest } from '../../../engine/api.js';
import { AUDIT_FIELDS } from '../../../questions/audit/request.js';
import { counted } from '../counted.js';
import { readText } from '../input.js';
import { addExamples, addPuzzleAndFields, readPuzzle } from '../options.js';
import { answerNo, columns, grouped, print, printJson } from '../output.js';
import { withEngine } from '../run.js';

export function define(command: Command): void {
  addPuzzleAndFields(command, AUDIT_FIELDS)
    .argument('<file>', 'CSV or JSON with start, goal and, optionally, moves; - is standard input')
    .option('--csv', 'print the report as CSV')
    .action(async (puzzle, file, options) => runAudit(file, { ...options, puzzle: await readPuzzle(puzzle) }));
  addExamples(command, [
    'audit london problems.csv --heights 3,2,1',
    'audit london trials.json --heights 4,3,2 --csv',
    'audit hanoi problems.csv --json',
  ]);
}

const HEADINGS = ['row', 'start', 'goal', 'claimed', 'distance', 'solutions', 'shapes', 'verdict'];
const FAULTS = ['wrong', 'invalid', 'unreachable'];
/** One long cell must not widen every row. */
const WIDEST_CELL = 60;

async function runAudit(
  file: string,
  { json, csv, ...request }: Omit<AuditRequest, 'text'> & { json?: boolean; csv?: boolean },
): Promise<void> {
  if (json && csv) throw badInput('choose --json or --csv, not both');
  const text = await readText(file);
  const { problems } = await withEngine((engine, run) => engine.audit({ ...request, text }, run));
  if (json) await printJson({ problems });
  else if (csv) await (await import('../print-csv.js')).printCsv(Object.keys(problems[0]) as Fields, problems);
  else await print(columns([HEADINGS, ...problems.map(cellsOf)]).join('\n'), '', ...summary(problems, request));

  const undecided = problems.find(({ verdict }) => verdict === 'undecided');
  if (problems.some(({ verdict }) => FAULTS.includes(verdict))) answerNo();
  else if (undecided) throw pastLimit(`row ${undecided.row} is undecided: ${undecided.reason}`);
}

type Fields = (keyof AuditedProblem)[];

/** A file's text must not steer the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

function cellsOf(problem: AuditedProblem): string[] {
  const { row, start, goal, claimed, distance, solutions, startShape, goalShape, reason, duplicateOf } = problem;
  const cells = [row, start, goal, claimed, distance, solutions, startShape && `${startShape} to ${goalShape}`]
    .map((cell) => String(cell ?? '-'))
    .map((cell) => (cell.length > WIDEST_CELL ? `${cell.slice(0, WIDEST_CELL - 3)}...` : cell));
  const why = reason ?? (problem.verdict === 'wrong' && `${distance}, not ${claimed}`);
  const verdict = [problem.verdict, why && `: ${why}`, duplicateOf && `; the same problem as row ${duplicateOf}`];
  return [...cells, verdict.filter(Boolean).join('')].map(printable);
}

function summary(problems: readonly AuditedProblem[], { puzzle, heights }: Omit<AuditRequest, 'text'>): string[] {
  const count = (test: (problem: AuditedProblem) => unknown): number => problems.filter(test).length;
  const tally = ['ok', ...FAULTS, 'undecided']
    .map((verdict) => ({ verdict, rows: count((problem) => problem.verdict === verdict) }))
    .filter(({ rows }) => rows > 0)
    .map(({ verdict, rows }) => `${grouped(rows)} ${verdict}`);
  const duplicates = count(({ duplicateOf }) => duplicateOf);
  const unclaimed = count(({ verdict, claimed }) => verdict === 'ok' && claimed === null);
  const overfull = puzzle === 'london' && !heights && count(({ reason }) => reason?.includes('holds only')) > 0;
  return [
    `${counted(problems.length, 'problem')}: ${tally.join(', ')}`,
    duplicates > 0 && `${counted(duplicates, 'duplicate')}, up to recolouring`,
    unclaimed > 0 && `${counted(unclaimed, 'problem')} with no minimum to check; a column called moves gives one`,
    overfull && 'the pegs were taken to rise from the left; if the tall one is on the left, give --heights 3,2,1',
  ].filter((line) => line !== false);
}
