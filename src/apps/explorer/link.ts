// The link holds the whole choice, as in #puzzle=patriot&n=49&view=play.
import { createGame, PUZZLE_NAMES, type PuzzleSpec } from 'pegwise';
import { PRESETS } from './presets.js';

export const VIEW_NAMES = ['play', 'sweep', 'recurrence', 'claims', 'audit'] as const;

export type ViewName = (typeof VIEW_NAMES)[number];

export interface Choice {
  /** Always with its size. */
  readonly spec: PuzzleSpec & { n: number };
  readonly view: ViewName;
}

export const MAX_SIZE = 200;
const MAX_LINK_CHARACTERS = 8000;

const quoted = (text: string): string => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

function whole(name: string, text: string): number {
  if (/^\s*\d+\s*$/.test(text)) return Number(text);
  throw new Error(`${name} must be a whole number, not ${quoted(text)}`);
}

function oneOf<T extends string>(name: string, text: string, choices: readonly T[]): T {
  if (choices.includes(text as T)) return text as T;
  throw new Error(`there is no ${name} ${quoted(text)}: choose from ${choices.join(', ')}`);
}

const READERS = new Map<string, (text: string) => unknown>([
  ['n', (text) => whole('the size', text)],
  ['pegs', (text) => whole('pegs', text)],
  ['colours', (text) => whole('colours', text)],
  ['graph', String],
  [
    'heights',
    (text) =>
      text
        .trim()
        .split(/[\s,]+/)
        .map((height) => whole('a height', height)),
  ],
  ['from', String],
  ['to', String],
]);

/** As opposed to a peg letter. */
export const isFullState = (text: string | undefined): boolean => /[|/]/.test(text ?? '');

/** Throws, with the reason, unless the link names a puzzle that the page can show. */
export function readLink(hash: string): Choice {
  if (hash.length > MAX_LINK_CHARACTERS) throw new Error(`it is longer than ${MAX_LINK_CHARACTERS} characters`);
  const { puzzle = 'hanoi', view = 'play', ...rules } = Object.fromEntries(new URLSearchParams(hash.replace(/^#/, '')));
  const spec: PuzzleSpec = { puzzle: oneOf('puzzle', puzzle, PUZZLE_NAMES) };
  for (const [name, text] of Object.entries(rules)) {
    const allowed = spec.puzzle === 'triangle' ? ['n'] : [...READERS.keys()];
    if (text.trim()) Object.assign(spec, { [name]: READERS.get(oneOf('setting', name, allowed))?.(text) });
  }
  if (![spec.from, spec.to].some(isFullState)) spec.n ??= PRESETS[spec.puzzle].n;
  checkSize(spec.n ?? 1);
  const n = spec.puzzle === 'triangle' ? (spec.n as number) : sizeOf(spec);
  return { spec: { ...spec, n: checkSize(n) }, view: oneOf('view', view, VIEW_NAMES) };
}

function checkSize(n: number): number {
  if (n >= 1 && n <= MAX_SIZE) return n;
  throw new Error(`this page takes sizes from 1 to ${MAX_SIZE}`);
}

function sizeOf(spec: PuzzleSpec): number {
  const { kind, pieces } = createGame(spec);
  return kind === 'balls' ? pieces.length : (pieces.at(-1)?.size ?? 0);
}

export function writeLink(spec: object, view: ViewName): string {
  const given = Object.entries({ ...spec, view: view === 'play' ? '' : view }).filter(([, value]) =>
    String(value ?? ''),
  );
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`.replaceAll('%2C', ',');
}
