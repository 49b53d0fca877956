import { type Command, InvalidArgumentError } from 'commander';
import { range } from '../../../base/lists.js';
import { addExamples, numeric, puzzleCommand } from '../options.js';

const LONGEST_RANGE = 10_000;

function distances(text: string): number[] {
  return text.split(',').flatMap((part) => {
    const [, first, last] = /^\s*(\d+)\s*(?:-|\.\.)\s*(\d+)\s*$/.exec(part)?.map(Number) ?? [];
    if (first === undefined) return [numeric(part)];
    if (last < first || last - first >= LONGEST_RANGE) {
      throw new InvalidArgumentError(`A range runs upwards, over at most ${LONGEST_RANGE} distances.`);
    }
    return range(last - first + 1).map((i) => first + i);
  });
}

const labels = (text: string): string[] => (/[\s,]/.test(text) ? text.split(/[\s,]+/).filter(Boolean) : [...text]);

export function addProblems(program: Command): void {
  const command = puzzleCommand(program, 'problems', 'list or sample start and goal pairs, as CSV')
    .option('--distance <moves>', 'the fewest moves: 5, or 3,5,7, or 3-7; default: any', distances)
    .option('--sample <k>', 'draw k at each distance, no two the same up to recolouring', numeric)
    .option('--seed <s>', 'the same seed gives the same sample; default: 1', numeric)
    .option('--distinct', 'list only one of the problems that are the same up to recolouring')
    .option('--balls <labels>', 'what to call the balls: RGB, or red,green,blue', labels)
    .action(async (puzzle, options) => (await import('./problems.js')).runProblems({ puzzle, ...options }));
  addExamples(command, [
    'problems london --distance 5',
    'problems london --heights 3,2,1 --balls RGB --distance 3-7 --sample 4 --seed 7',
    "problems london --heights 3,2,1 --from 'GR|B|'",
    'problems hanoi -n 5 --to C --distance 15',
  ]);
}
