import type { Command } from 'commander';
import { addExamples, numeric, puzzleCommand } from '../options.js';

export function addCheck(program: Command): void {
  const command = puzzleCommand(program, 'check', 'replay a move list: is it legal, does it solve, is it optimal?')
    .argument('<file>', 'moves such as AC, A->C, [1, 0, 2] or "Move disk 1 from peg 1 to peg 3"; - is standard input')
    .option('--first-peg <number>', '0 or 1: where numbered pegs start, if the list does not show it', numeric)
    .option('--no-optimum', 'only replay; do not search for the fewest moves')
    .action(async (puzzle, file, options) => (await import('./check.js')).runCheck(file, { puzzle, ...options }));
  addExamples(command, [
    'check hanoi -n 8 moves.txt',
    "check london --from '1|23|' --to '||123' --first-peg 0 moves.json",
    'solve patriot -n 9 --moves | pegwise check patriot -n 9 -',
  ]);
}
