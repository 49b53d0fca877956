import { spawnSync } from 'node:child_process';
import { sourceOf, targetOf } from '../dist/model/move.js';
import type { Rules } from '../dist/model/rules.js';
import { colourCycleOf } from '../dist/model/traits.js';
import { inProject, run } from './command.js';

const PROGRAM = inProject('build/bfs');

/** Returns false where there is no g++. */
export function compileNative(): boolean {
  if (spawnSync('g++', ['--version']).status !== 0) return false;
  run('g++', ['-O3', '-std=c++17', '-march=native', '-o', PROGRAM, inProject('bench/bfs.cpp')]);
  return true;
}

/** States a second, by the processor time that the baseline itself reports. */
export function nativeRate(rules: Rules): number {
  const moves = rules.moves.map((move) => `${sourceOf(move)}${targetOf(move)}`).join();
  const args =
    rules.kind === 'balls'
      ? ['london', rules.n, ...rules.heights]
      : rules.looks > 1
        ? ['crowd', rules.n]
        : ['tower', rules.n, rules.pegs, colourCycleOf(rules), moves];
  const { stdout } = run(PROGRAM, args.map(String));
  const { states, cpuSeconds } = JSON.parse(`${stdout.slice(0, stdout.indexOf(',"layers"'))}}`);
  return states / cpuSeconds;
}
