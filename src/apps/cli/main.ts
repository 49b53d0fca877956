#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { PegwiseError } from '../../base/errors.js';
import { VERSION } from '../../base/version.js';
import { addAudit } from './commands/audit-def.js';
import { addCheck } from './commands/check-def.js';
import { addDerive } from './commands/derive-def.js';
import { addGraph } from './commands/graph-def.js';
import { addProblems } from './commands/problems-def.js';
import { addSequence } from './commands/sequence-def.js';
import { addSolve } from './commands/solve-def.js';
import { addSweep } from './commands/sweep.js';
import { addVerify } from './commands/verify-def.js';
import { addWeb } from './commands/web-def.js';
import { addWorker } from './commands/worker.js';
import { addExamples } from './options.js';
import { EXIT, withFlags } from './output.js';

const complain = (message: string): void =>
  console.error(
    `pegwise: ${withFlags(message)
      .trim()
      .replace(/\s*\n\s*/g, ' ')}`,
  );

const program = new Command('pegwise')
  .description('Exact enumeration for peg puzzles: Hanoi and its mutants, London, Oxford and the triangle.')
  .version(VERSION)
  .configureOutput({ outputError: (message) => complain(message.replace(/^error: /, '')) })
  .exitOverride();

for (const add of [
  addSweep,
  addSolve,
  addSequence,
  addVerify,
  addDerive,
  addCheck,
  addGraph,
  addProblems,
  addAudit,
  addWeb,
  addWorker,
]) {
  add(program);
}
addExamples(program, ['sweep hanoi --pegs 4 -n 16', 'solve patriot -n 49', 'derive clock', 'help solve']);

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') complain(`cannot write the result: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : EXIT.failure);
});

function exitStatusOf(error: Error): number {
  if (error instanceof CommanderError) return error.exitCode && EXIT.input;
  if (error.name === 'AbortError') {
    const resumable = program.commands.some((command) => command.opts().workDir);
    complain(resumable ? 'interrupted; run the same command again to resume' : 'interrupted');
    return EXIT.interrupted;
  }
  complain(error.message);
  return error instanceof PegwiseError ? EXIT[error.kind] : EXIT.failure;
}

program.parseAsync().catch((error: Error) => {
  process.exitCode = exitStatusOf(error);
});
