import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const inProject = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** `PEGWISE` names another build's command, to time it in the same way. */
export const COMMAND = process.env.PEGWISE ?? inProject('dist/bin/pegwise.js');

// It makes every Node process read certificates as it starts, which would flatter the ratios to `node -e 0`.
delete process.env.NODE_EXTRA_CA_CERTS;

/** Runs a program to its end, and returns what it printed. */
export function run(program: string, args: readonly string[]): { stdout: string; stderr: string } {
  const { status, error, stdout, stderr } = spawnSync(program, args, { encoding: 'latin1', maxBuffer: 2 ** 29 });
  if (status !== 0) throw error ?? new Error(`${program} ${args.join(' ')} failed: ${stderr}`);
  return { stdout, stderr };
}

export const pegwise = (words: readonly string[]): string => run(process.execPath, [COMMAND, ...words]).stdout;

/** The time and the peak resident memory of one run of the command. */
export function measured(words: readonly string[]): { seconds: number; megabytes: number } {
  const report = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";
  const started = performance.now();
  // A forked process inherits its parent's peak, so a shell stands between.
  const { stderr } = run('sh', ['-c', '"$@"; exit', 'sh', process.execPath, '--import', report, COMMAND, ...words]);
  return {
    seconds: (performance.now() - started) / 1000,
    megabytes: (Number(stderr.trim().split('\n').at(-1)) * 1024) / 1e6,
  };
}
