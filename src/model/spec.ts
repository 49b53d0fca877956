import { checkChoice, checkText, checkWhole } from '../base/checks.js';
import { badInput, quote } from '../base/errors.js';
import { range, sum } from '../base/lists.js';
import { MAX_PEGS } from './move.js';
import { parseMoveGraph } from './move-graph.js';
import type { BallRules, DiskRules, Rules } from './rules.js';

const MAX_DISKS = 100_000;
export const MAX_BALLS = 64;
const MAX_COLOURS = 64;

interface Preset {
  kind: Rules['kind'];
  pegs?: number;
  colours?: number;
  graph?: string;
  stacks?: number;
  /** The height of a peg, from its position and the number of balls. */
  height?: (peg: number, balls: number) => number;
}

const PRESETS = {
  hanoi: { kind: 'disks' },
  'self-solving': { kind: 'disks', colours: 2 },
  crippled: { kind: 'disks', graph: 'line' },
  centipede: { kind: 'disks', pegs: 4 },
  patriot: { kind: 'disks', colours: 3 },
  clock: { kind: 'disks', graph: 'cycle' },
  crowd: { kind: 'disks', stacks: 3 },
  london: { kind: 'balls', height: (peg) => peg + 1 },
  oxford: { kind: 'balls', height: (_, balls) => Math.max(balls, 1) },
} satisfies Record<string, Preset>;

export type PuzzleName = keyof typeof PRESETS | 'triangle';

export const PUZZLE_NAMES = [...Object.keys(PRESETS), 'triangle'] as readonly PuzzleName[];

/** A puzzle as users describe it: a preset, and the options that override it. */
export interface PuzzleSpec {
  puzzle: PuzzleName;
  /** The size: disks, balls or rows. A full `from` or `to` state implies it. */
  n?: number;
  pegs?: number;
  colours?: number;
  /** The same as `colours`. */
  colors?: number;
  /** `complete`, `line`, `cycle`, `star`, or the allowed moves, such as `AB,BC,CA`. */
  graph?: string;
  heights?: readonly number[];
  /** A state such as `32|1|`, or a peg letter for the whole tower there. */
  from?: string;
  to?: string;
}

/** The rules that a spec describes, at size `n`. */
export function resolveRules(spec: PuzzleSpec, n: number): Rules {
  const name = checkChoice('puzzle', spec.puzzle, PUZZLE_NAMES);
  if (name === 'triangle') throw badInput('the triangle has no pegs: it works with solve, sequence, derive and verify');
  const preset: Preset = PRESETS[name];
  return preset.height ? ballRules(spec, preset.height, n) : diskRules(spec, preset, n);
}

function diskRules(spec: PuzzleSpec, preset: Preset, n: number): DiskRules {
  if (spec.heights !== undefined) throw badInput(`heights are for london and oxford, not for ${spec.puzzle}`);
  const pegs = checkWhole('pegs', spec.pegs ?? preset.pegs ?? 3, 3, MAX_PEGS);
  const colours = checkWhole('colours', spec.colours ?? spec.colors ?? preset.colours ?? 1, 1, MAX_COLOURS);
  const stacks = preset.stacks ?? 1;
  if (stacks > 1 && colours > 1) throw badInput('crowd has no colour rule: its colours only tell the stacks apart');
  const moves = parseMoveGraph(checkText('graph', spec.graph ?? preset.graph ?? 'complete'), pegs);
  return { kind: 'disks', n: checkWhole('n', n, 0, MAX_DISKS), pegs, moves, stacks, colours };
}

function ballRules(spec: PuzzleSpec, height: NonNullable<Preset['height']>, n: number): BallRules {
  if ((spec.colours ?? spec.colors ?? 1) !== 1) throw badInput(`colours are for disks, not for ${spec.puzzle}`);
  if (spec.heights !== undefined && !Array.isArray(spec.heights)) {
    throw badInput(`heights must be a list of numbers, not ${quote(spec.heights)}`);
  }
  checkWhole('n', n, 0, MAX_BALLS);
  const pegs = checkWhole('pegs', spec.pegs ?? spec.heights?.length ?? 3, 2, MAX_PEGS);
  const heights = (spec.heights ?? range(pegs).map((peg) => height(peg, n))).map((each) =>
    checkWhole('a height', each, 1, MAX_BALLS),
  );
  if (heights.length !== pegs) throw badInput(`there are ${pegs} pegs but ${heights.length} heights`);
  if (sum(heights) < n) throw badInput(`${n} balls do not fit on pegs of heights ${heights.join(',')}`);
  return { kind: 'balls', n, pegs, moves: parseMoveGraph(checkText('graph', spec.graph ?? 'complete'), pegs), heights };
}
