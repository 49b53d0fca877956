import type { Command } from 'commander';
import { addExamples, numeric, puzzleCommand } from '../options.js';

export function addSolve(program: Command): void {
  const command = puzzleCommand(program, 'solve', 'find the fewest moves from the start to the goal')
    .option('--moves', 'print the moves, one a line, as they are found')
    .option('--count', 'count the optimal solutions')
    .option('--next', 'list every first move of an optimal solution')
    .option('--step <k>', 'give move k, from 1, and the state after it')
    .option('--animate', 'play the solution in the terminal')
    .option('--delay <ms>', 'with --animate, the time for a move; default: 400', numeric)
    .action(async (puzzle, options) => (await import('./solve.js')).runSolve({ puzzle, ...options }));
  addExamples(command, [
    'solve patriot -n 49',
    'solve hanoi --pegs 4 -n 7 --count --next',
    "solve london --heights 3,2,1 --from 'RG|B|' --to '|RB|G' --moves",
    'solve hanoi -n 64 --step 1000000000000',
    'solve clock -n 4 --animate',
    'solve triangle -n 7',
  ]);
}
