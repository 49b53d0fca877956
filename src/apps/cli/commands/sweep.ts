import type { Command } from 'commander';
import { SWEEP_FIELDS } from '../../../questions/sweep/request.js';
import { addExamples, addPuzzleAndFields, readPuzzle } from '../options.js';
import { print, printJson } from '../output.js';
import { withEngine } from '../run.js';

export function define(command: Command): void {
  addPuzzleAndFields(command, SWEEP_FIELDS).action(async (name, { json, ...options }) => {
    const puzzle = await readPuzzle(name);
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
