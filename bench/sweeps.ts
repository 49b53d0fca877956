import { createEngine } from 'pegwise';
import { stateBound } from '../dist/model/rules.js';
import { resolveRules } from '../dist/model/spec.js';
import { type SweepCase, wordsOf } from './cases.js';
import { pegwise } from './command.js';
import { nativeRate } from './native.js';
import { time } from './time.js';
import { typedArrayBfs } from './typed-array-bfs.js';

/** States a second, counting every state of the space; null for what could not run. */
export interface SweepRates {
  native: number | null;
  javascript: number | null;
  /** The whole process, on one thread without symmetry. */
  plain: number;
  /** The whole process, with the defaults. */
  command: number;
  /** A warm engine, with the defaults. */
  library: number;
}

const JAVASCRIPT_STATES = 5e7;

export async function measureSweep({ request, baselineN }: SweepCase, hasNative: boolean): Promise<SweepRates> {
  const sweep = (...options: string[]): string =>
    JSON.parse(pegwise(['sweep', ...wordsOf(request), ...options, '--json'])).states;
  const native = hasNative ? nativeRate(resolveRules(request, baselineN)) : null;
  const plain = await time(() => sweep('--threads', '1', '--no-symmetry'));
  const command = await time(() => sweep());
  if (plain.result !== command.result) throw new Error(`the sweeps disagree: ${plain.result} and ${command.result}`);
  const states = Number(command.result);

  const engine = await createEngine();
  const library = await time(() => engine.sweep(request));
  await engine.close();
  return {
    native,
    javascript: hasNative ? null : await javascriptRate(request),
    plain: states / plain.seconds,
    command: states / command.seconds,
    library: states / library.seconds,
  };
}

async function javascriptRate(request: SweepCase['request']): Promise<number | null> {
  let n = request.n;
  while (stateBound(resolveRules(request, n)) > JAVASCRIPT_STATES) n--;
  const rules = resolveRules(request, n);
  if (rules.kind === 'balls' || rules.looks > 1) return null;
  const { seconds, result } = await time(() => typedArrayBfs(rules));
  return result / seconds;
}
