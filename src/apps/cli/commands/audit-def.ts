import type { Command } from 'commander';
import { addExamples, puzzleCommand } from '../options.js';

export function addAudit(program: Command): void {
  const command = puzzleCommand(program, 'audit', "check a problem set's states and minima")
    .argument('<file>', 'CSV or JSON with start, goal and, optionally, moves; - is standard input')
    .option('--csv', 'print the report as CSV')
    .action(async (puzzle, file, options) => (await import('./audit.js')).runAudit(file, { puzzle, ...options }));
  addExamples(command, [
    'audit london problems.csv --heights 3,2,1',
    'audit london trials.json --heights 4,3,2 --csv',
    'audit hanoi problems.csv --json',
  ]);
}
