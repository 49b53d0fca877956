import type { Command } from 'commander';
import type { CheckRequest, CheckResult } from '../../../engine/api.js';
import { CHECK_FIELDS } from '../../../questions/check/request.js';
import { counted } from '../counted.js';
import { readText } from '../input.js';
import { addExamples, addPuzzleAndFields, readPuzzle } from '../options.js';
import { answerNo, grouped, print, printJson } from '../output.js';
import { withEngine } from '../run.js';

export function define(command: Command): void {
  addPuzzleAndFields(command, CHECK_FIELDS)
    .argument('<file>', 'moves such as AC, A->C, [1, 0, 2] or "Move disk 1 from peg 1 to peg 3"; - is standard input')
    .action(async (puzzle, file, options) => runCheck(file, { ...options, puzzle: await readPuzzle(puzzle) }));
  addExamples(command, [
    'check hanoi -n 8 moves.txt',
    "check london --from '1|23|' --to '||123' --first-peg 0 moves.json",
    'solve patriot -n 9 --moves | pegwise check patriot -n 9 -',
  ]);
}

async function runCheck(
  file: string,
  { json, ...request }: Omit<CheckRequest, 'text'> & { json?: boolean },
): Promise<void> {
  const text = await readText(file);
  const result = await withEngine((engine, run) => engine.check({ ...request, text }, run));
  if (!result.solved) answerNo();
  await (json ? printJson(result) : print(...report(result)));
}

function report(result: CheckResult): string[] {
  const { length, firstIllegal, reason, state, firstPeg } = result;
  if (result.solved) return [`solved in ${counted(length, 'move')}, ${againstOptimum(result)}`];
  return [
    firstIllegal ? `move ${firstIllegal} is illegal: ${reason}` : `not solved after ${counted(length, 'legal move')}`,
    `the state ${firstIllegal ? 'before it' : 'reached'}: ${state}`,
    ...(firstPeg === null ? [] : [`peg ${firstPeg} was read as A; --first-peg changes that`]),
    ...(result.status === 'unreachable' ? ['the goal cannot be reached from the start'] : []),
  ];
}

function againstOptimum({ length, optimum, excess, upperBound, limit }: CheckResult): string {
  if (optimum !== null) return excess ? `${grouped(excess)} over the optimum of ${grouped(optimum)}` : 'optimal';
  if (upperBound === undefined) return limit ? `but the optimum is unknown: ${limit}` : 'not compared with the optimum';
  if (length > upperBound) return `at least ${grouped(BigInt(length) - upperBound)} over the optimum`;
  return `${length < upperBound ? 'fewer than' : 'as few as'} the best known, which is not proved optimal`;
}
