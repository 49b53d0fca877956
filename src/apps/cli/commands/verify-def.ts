import type { Command } from 'commander';
import { addExamples, addPuzzleOptions, addSearchOptions } from '../options.js';
import { addTermOptions } from './sequence-def.js';

export function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .description("decide the sources' claims, or your own formula, terms or certificate")
    .argument('[names...]', 'claims by id or prefix (default: all); or the puzzle that your own claim is about');
  addTermOptions(addSearchOptions(addPuzzleOptions(command)), 'compare up to this n; default: what takes seconds')
    .option('--formula <text>', 'a closed form or a recurrence')
    .option('--terms <file>', 'an OEIS b-file; - is standard input')
    .option('--certificate <file>', 'a proof that `derive` saved')
    .option('--json', 'print one JSON object')
    .action(async (names, options) => (await import('./verify.js')).runVerify(names, options));
  addExamples(command, [
    'verify',
    'verify patriot clock.c1-closed',
    "verify crippled --formula '3^n - 1'",
    "verify clock --formula 'a(n) = 2*a(n-1) + 2*a(n-2) + 3'",
    'verify crowd --terms b290187.txt',
    'verify hanoi --colours 5 --certificate five.json',
  ]);
}
