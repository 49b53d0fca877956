import type { Command } from 'commander';
import { SWEEP_FIELDS } from '../../../questions/sweep/request.js';
import { addExamples, addPuzzleAndFields, readPuzzle } from '../options.js';
import { print, printJson } from '../output.js';
import { withEngine } from '../run.js';

export function define(command: Command): void {
  addPuzzleAndFields(command, SWEEP_FIELDS)
    .option('--distances <file.npy>', 'save the distance to every state, as a NumPy array')
    .action(async (name, { json, distances: path, ...options }) => {
      const puzzle = await readPuzzle(name);
      const npy = path === undefined ? undefined : await import('../npy.js');
      await npy?.checkNpyPath(path);
      const request = { puzzle, ...options, distances: npy && true };
      const { distances, ...result } = await withEngine((engine, run) => engine.sweep(request, run));
      if (distances) await npy?.writeNpy(path, distances);
      if (json) return printJson({ ...result, profile: undefined });
      const { sweepLines } = await import('../sweep-report.js');
      await print(sweepLines(result, options.maxDepth).join('\n'));
    });
  addExamples(command, [
    'sweep hanoi --pegs 4 -n 16',
    'sweep hanoi --pegs 5 -n 30 --max-depth 20 --layers',
    'sweep hanoi --pegs 4 -n 10 --farthest 5 --distances hanoi.npy',
    "sweep london --heights 3,2,1 --from 'GR|B|' --layers",
  ]);
}
