import type { Command } from 'commander';
import type { PuzzleName, SweepRequest } from '../../../engine/api.js';
import { addExamples, numeric, puzzleCommand } from '../options.js';
import { print, printJson } from '../output.js';
import { withEngine } from '../run.js';

type Options = Omit<SweepRequest, 'puzzle'> & { json?: boolean };

export function addSweep(program: Command): void {
  const command = puzzleCommand(program, 'sweep', 'visit every state that the start reaches')
    .option('--max-depth <moves>', 'stop at this distance from the start', numeric)
    .option('--layers', 'list the number of states at each distance')
    .action(async (puzzle: PuzzleName, { json, ...options }: Options) => {
      const result = await withEngine((engine, run) => engine.sweep({ puzzle, ...options }, run));
      if (json) return printJson({ ...result, profile: undefined });
      const { sweepLines } = await import('../sweep-report.js');
      await print(sweepLines(result, options.maxDepth).join('\n'));
    });
  addExamples(command, [
    'sweep hanoi --pegs 4 -n 16',
    'sweep hanoi --pegs 5 -n 30 --max-depth 20 --layers',
    "sweep london --heights 3,2,1 --from 'GR|B|' --layers",
  ]);
}
