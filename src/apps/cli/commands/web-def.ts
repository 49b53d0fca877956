import type { Command } from 'commander';
import { addExamples, numeric } from '../options.js';

export function addWeb(program: Command): void {
  const command = program
    .command('web')
    .description('serve the explorer page, to this machine only')
    .option('--port <number>', '0 takes any free port', numeric, 7345)
    .option('--out <dir>', 'write the page there as static files, and serve nothing')
    .option('--json', 'print one JSON object')
    .action(async (options) => (await import('./web.js')).runWeb(options));
  addExamples(command, ['web', 'web --port 8080', 'web --out site']);
}
