import { type Command, Option } from 'commander';
import { addExamples, numeric, puzzleCommand } from '../options.js';

/** The options of every command that runs through the sizes. */
export const addTermOptions = (command: Command, upto: string): Command =>
  command
    .option('--upto <n>', upto, numeric)
    .option('--of <quantity>', 'moves (the default), solutions, radius or states');

export function addSequence(program: Command): void {
  const command = addTermOptions(
    puzzleCommand(program, 'sequence', 'list the terms for n = 1, 2, 3 and so on'),
    'the last n',
  )
    .addOption(new Option('--bfile', 'print an OEIS b-file').conflicts('json'))
    .option('--exact', 'search where a term would otherwise be only an upper bound')
    .action(async (puzzle, options) => (await import('./sequence.js')).runSequence({ puzzle, ...options }));
  addExamples(command, [
    'sequence patriot --upto 49',
    'sequence clock --to B --upto 1000 --bfile > b005665.txt',
    'sequence hanoi --pegs 4 --upto 15 --of radius',
    'sequence oxford --upto 8 --of states',
  ]);
}
