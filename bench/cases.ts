import type { SweepRequest } from 'pegwise';

export interface SweepCase {
  readonly group: string;
  readonly request: SweepRequest & { n: number };
  /** The size that the baselines run: the largest that takes them seconds. They slow down as n grows. */
  readonly baselineN: number;
}

type Row = [group: string, request: SweepCase['request'], baselineN: number];

const ROWS: Row[] = [
  ['four', { puzzle: 'hanoi', pegs: 4, n: 16 }, 14],
  ['four', { puzzle: 'hanoi', pegs: 4, n: 17 }, 14],
  ['pegs', { puzzle: 'hanoi', pegs: 5, n: 13 }, 12],
  ['pegs', { puzzle: 'hanoi', pegs: 5, n: 14 }, 12],
  ['pegs', { puzzle: 'hanoi', pegs: 6, n: 12 }, 10],
  ['pegs', { puzzle: 'hanoi', pegs: 7, n: 11 }, 9],
  ['pegs', { puzzle: 'hanoi', pegs: 8, n: 10 }, 8],
  ['rules', { puzzle: 'hanoi', pegs: 4, graph: 'line', n: 15 }, 14],
  ['rules', { puzzle: 'hanoi', pegs: 4, graph: 'cycle', n: 15 }, 14],
  ['rules', { puzzle: 'hanoi', pegs: 4, graph: 'star', n: 15 }, 14],
  ['rules', { puzzle: 'hanoi', pegs: 4, colours: 3, n: 16 }, 15],
  ['rules', { puzzle: 'crowd', n: 5 }, 4],
  ['balls', { puzzle: 'oxford', n: 11 }, 9],
  ['balls', { puzzle: 'london', heights: [4, 4, 4, 4], n: 10 }, 9],
  ['thin', { puzzle: 'hanoi', n: 17 }, 17],
  ['thin', { puzzle: 'crippled', n: 17 }, 16],
  ['thin', { puzzle: 'clock', n: 17 }, 17],
  ['thin', { puzzle: 'patriot', n: 20 }, 20],
];

export const SWEEP_CASES: readonly SweepCase[] = ROWS.map(([group, request, baselineN]) => ({
  group,
  request: { ...request, method: 'search' },
  baselineN,
}));

/** A request as it is typed after the command's name. */
export const wordsOf = ({ puzzle, n, ...options }: SweepCase['request']): string[] => [
  String(puzzle),
  ...Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]),
  '-n',
  String(n),
];
