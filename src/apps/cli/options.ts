import { type Command, InvalidArgumentError, Option } from 'commander';
import { METHODS } from '../../methods/context.js';
import { PUZZLE_NAMES } from '../../model/spec.js';

/** Reads a number. The engine checks its range, so that the library and the command say the same. */
export function numeric(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new InvalidArgumentError('It is not a number.');
  return Number(text);
}

const PUZZLE_HELP = PUZZLE_NAMES.join(', ');

/** The options that, with a puzzle's name, make a `PuzzleSpec`. */
export function addPuzzleOptions(command: Command): Command {
  return command
    .optionsGroup('Puzzle:')
    .option('-n <size>', 'the number of disks, balls or rows', numeric)
    .option('--pegs <count>', '3 to 8; 2 to 8 with balls', numeric)
    .option('--colours <count>', 'a disk may not lie directly on its own colour', numeric)
    .addOption(new Option('--colors <count>').argParser(numeric).hideHelp())
    .option('--graph <moves>', 'complete, line, cycle, star, or moves such as AB,BC,CA')
    .option('--heights <list>', "the heights of London's pegs, such as 1,2,3", (text) => text.split(',').map(numeric))
    .option('--from <state>', "the start: a state such as '32|1|', or a peg letter")
    .option('--to <state>', 'the goal')
    .optionsGroup('Options:');
}

/** `SearchOptions`, and the method. */
export function addSearchOptions(command: Command): Command {
  return command
    .optionsGroup('Search:')
    .option('--method <name>', METHODS.join(', '))
    .option('--threads <count>', 'default: all cores', numeric)
    .option('--no-symmetry', 'store every state, mirror images too')
    .option('--memory <size>', 'a budget such as 4G; default: a safe share of what is free')
    .option('--work-dir <dir>', 'spill and checkpoint there; the same command resumes')
    .option('--cluster <url>', 'send the work to `pegwise worker`s through redis://…')
    .optionsGroup('Options:');
}

/** A command that takes a puzzle, the options of a search, and `--json`. */
export function puzzleCommand(program: Command, name: string, description: string): Command {
  const command = program.command(name).description(description).argument('<puzzle>', PUZZLE_HELP);
  return addSearchOptions(addPuzzleOptions(command)).option('--json', 'print one JSON object');
}

export function addExamples(command: Command, examples: readonly string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${examples.map((line) => `  pegwise ${line}`).join('\n')}`);
}
