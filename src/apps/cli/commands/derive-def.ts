import type { Command } from 'commander';
import { addExamples, puzzleCommand } from '../options.js';
import { addTermOptions } from './sequence-def.js';

export function addDerive(program: Command): void {
  const command = puzzleCommand(program, 'derive', 'find the recurrence of the minimum, and prove it where possible');
  addTermOptions(command, 'without a proof, guess from so many terms; default: what takes seconds')
    .option('--certificate <file>', 'save the proof there, for `verify --certificate`')
    .option('--force', 'overwrite that file')
    .action(async (puzzle, options) => (await import('./derive.js')).runDerive({ puzzle, ...options }));
  addExamples(command, [
    'derive patriot',
    'derive hanoi --graph AB,BC,CA,BA --from B --to A',
    'derive hanoi --colours 5 --certificate five.json',
    'derive triangle',
  ]);
}
