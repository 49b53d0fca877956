// npm run bench [-- GROUP…]: the headline by default, or the groups named, or `all`.
import { writeFileSync } from 'node:fs';
import { arch, availableParallelism, cpus } from 'node:os';
import { columns } from '../dist/apps/cli/output.js';
import { SWEEP_CASES, wordsOf } from './cases.js';
import { findChromium } from './chromium.js';
import { inProject } from './command.js';
import type { Figure } from './figure.js';
import { compileNative } from './native.js';
import { measureSweep, type SweepRates } from './sweeps.js';
import { TASKS } from './tasks.js';

type SweepRow = SweepRates & { puzzle: string };

const GROUPS = [...new Set(SWEEP_CASES.map(({ group }) => group)), ...Object.keys(TASKS)];
const asked = process.argv.length > 2 ? process.argv.slice(2) : ['four', 'memory'];
const unknown = asked.find((group) => group !== 'all' && !GROUPS.includes(group));
if (unknown) {
  console.error(`there is no group "${unknown}": choose from all, ${GROUPS.join(', ')}`);
  process.exit(2);
}
const chosen = asked.includes('all') ? GROUPS : asked;

const machine = `${arch()}, ${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`;
const hasNative = compileNative();
const leftOut = GROUPS.filter((group) => !chosen.includes(group)).map((group) => `${group} (not asked for)`);
if (!hasNative) leftOut.unshift('the native baseline (there is no g++), so the ratios are to the JavaScript search');

const sweeps: SweepRow[] = [];
for (const each of SWEEP_CASES.filter(({ group }) => chosen.includes(group))) {
  const puzzle = wordsOf(each.request).join(' ');
  console.error(`timing ${puzzle}`);
  sweeps.push({ puzzle, ...(await measureSweep(each, hasNative)) });
}

const figures: Figure[] = [];
for (const group of chosen.filter((name) => name in TASKS)) {
  if (group === 'browser' && !findChromium()) leftOut.push('browser (there is no Chromium)');
  else {
    console.error(`timing ${group}`);
    for await (const figure of TASKS[group]()) figures.push(figure);
  }
}

const round = (value: number): string => String(Number(value.toPrecision(3)));
const millions = (rate: number | null): string => (rate ? round(rate / 1e6) : '-');

function sweepCells(row: SweepRow): string[] {
  const baseline = row.native ?? row.javascript;
  const ratio = (rate: number | null): string => (rate && baseline ? `${round(rate / baseline)}×` : '-');
  const { puzzle, plain, command, library } = row;
  const ratios = [ratio(plain), ratio(command), ratio(library)];
  return [puzzle, millions(baseline), ...ratios, millions(command)];
}

const header = ['sweep', 'baseline M/s', '1 thread, no symmetry', 'command', 'library', 'command M/s'];
const report = inProject('build/bench.json');
writeFileSync(report, `${JSON.stringify({ machine, sweeps, figures, leftOut }, null, 2)}\n`);
const sections = [
  [machine],
  sweeps.length > 0 ? columns([header, ...sweeps.map(sweepCells)]) : [],
  columns(figures.map(({ what, value, unit }) => [what, round(value) + unit])),
  [`Left out: ${leftOut.join(', ') || 'nothing'}.`, `As JSON: ${report}`],
];
console.log(sections.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])).join('\n'));
