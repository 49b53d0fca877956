// The ways to write one move, and what may stand directly before it.

import { parseLiteral, withoutZeroFraction } from '../../base/literal.js';
import { anyOf, Columns, type Layout } from '../files/columns.js';
import { type PegCodes, USUAL_CODES } from './pegs.js';
import type { Reading, Written } from './written-moves.js';

/** A list keeps to one of these. */
export type Family =
  'AC' | '13' | 'A->C' | '[0, 2]' | '[1, 0, 2]' | 'A,C' | '1,A,C' | '{"from": …}' | '(move d1 d2 peg3)';

/** Cells have no brackets. Inside some, they are what is left of a move that was cut. */
export const isCells = (family: Family): boolean => family === 'A,C' || family === '1,A,C';

/** A move in a text. */
export interface Entry extends Written {
  readonly family: Family;
  readonly end: number;
  /** The number before it, if there is one. */
  readonly number?: number;
}

/** Its groups are the piece, which may be absent, the two pegs, and the piece again where it may come last. */
interface Form {
  readonly family: Family;
  readonly pattern: RegExp;
  readonly customaryFirstPeg?: 0 | 1;
}

export const sticky = (...parts: string[]): RegExp => new RegExp(parts.join(''), 'imy');

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The end of the pattern's match at this place, or else this place. */
export function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

// Spaces come in bounded runs, so that no text makes a pattern backtrack for long.
export const GAP = '[ \\t\\xa0]{0,12}';
const SPACE = '[ \\t\\xa0]{1,12}';
const COMMA = '(?:\\s{0,99},\\s{0,99}|\\s{1,99})';
const CELL_END = `(?:${GAP}[,;]${GAP}|${SPACE})`;
const [OPEN, CLOSE] = ['[[(]\\s{0,99}', '\\s{0,99}[\\])]'];
const QUOTE = `["'“”‘’]?`;
const NO_PIECE = '(){0}';
const LABEL = `([^\\s,;:"'()[\\]]{1,40})`;
const ARROW = `${GAP}(?:-{1,9}>|=>|[→⟶➔➡>–-]|(?:on)?to\\b|\\\\(?:to|rightarrow)\\b)${GAP}`;
const PIECE_NOUN = '(?:disk|disc|ring|ball)';
const PEG_NOUN = '(?:peg|rod|tower|pole|post|stack)';
const VERB = `(?:move${SPACE})?(?:the${SPACE})?(?:top${SPACE})?`;

function formsFor(codes: PegCodes): Form[] {
  const literal = (name: string): string => name.replace(/[^\w\s]/g, (sign) => (sign < '\x80' ? `\\${sign}` : sign));
  const names = [...codes.keys()].sort((a, b) => b.length - a.length);
  const words = names.filter((name) => !/^[a-z\d]$/.test(name)).map(literal);
  const peg = `${QUOTE}(${[...words, '[a-z\\d]'].join('|')})(?:[ _]${PEG_NOUN})?(?![a-z\\d])${QUOTE}`;
  const named = `(?:the${SPACE})?(?:(?:source|destination|target|auxiliary)${SPACE})?(?:${PEG_NOUN}_?${GAP})?${peg}`;
  const way = `${named}${ARROW}${named}`;
  const pieceLast = `(?:${GAP}\\(${PIECE_NOUN}${GAP}#?${LABEL}\\))?`;
  const letter = `([${names.filter((name) => /^[a-z]$/.test(name)).join('')}])`;
  const thing = '([\\w-]{1,40})';
  return [
    {
      family: '[1, 0, 2]',
      pattern: sticky(OPEN, `(?!move\\b)${QUOTE}${LABEL}${QUOTE}`, COMMA, peg, COMMA, peg, CLOSE),
      customaryFirstPeg: 0,
    },
    { family: '[0, 2]', pattern: sticky(OPEN, NO_PIECE, peg, COMMA, peg, CLOSE) },
    {
      family: '(move d1 d2 peg3)',
      pattern: sticky(`\\(${GAP}move[\\w-]{0,9}`, SPACE, thing, SPACE, thing, SPACE, thing, `${GAP}\\)`),
    },
    // Move disk 1 from peg 1 to peg 3, and: the red ball from A to C
    {
      family: 'A->C',
      pattern: sticky(
        `${VERB}(?:${PIECE_NOUN}${GAP}#?)?(?:${LABEL}:?${SPACE})??(?:${PIECE_NOUN}${SPACE})?(?:move[ds]${SPACE})?`,
        `from${SPACE}${way}${pieceLast}`,
      ),
      customaryFirstPeg: 1,
    },
    // a to c, and: disk 1: 0-2
    { family: 'A->C', pattern: sticky(`${VERB}(?:${PIECE_NOUN}${GAP}#?${LABEL}${GAP}[:,]?${SPACE})?`, way, pieceLast) },
    { family: 'A->C', pattern: sticky(OPEN, NO_PIECE, way, CLOSE) },
    // These end their line, but for pairs such as: A B, A C
    { family: '1,A,C', pattern: sticky(LABEL, CELL_END, peg, CELL_END, peg, `(?=${GAP}$)`) },
    {
      family: 'A,C',
      pattern: sticky(NO_PIECE, peg, `(?:${SPACE}(?=\\w{1,20}${GAP}[,;])|${CELL_END}(?=[\\w"']{1,20}${GAP}$))`, peg),
    },
    { family: 'AC', pattern: sticky(NO_PIECE, letter, letter, `(?![^\\s,;."'\\])\`*#])`) },
    { family: '13', pattern: sticky(`${NO_PIECE}(\\d)(\\d)\\b(?!${GAP}[a-z])`) },
  ];
}

const KEPT_NAMINGS = 16;
const kept = new Map<string, Form[]>();

function formsOf(codes: PegCodes): Form[] {
  const key = codes === USUAL_CODES ? '' : [...codes.keys()].join('\n');
  const forms = kept.get(key) ?? formsFor(codes);
  if (kept.size > KEPT_NAMINGS) kept.clear();
  kept.set(key, forms);
  return forms;
}

const PIECE_WORD = '(?:piece|disk|disc|ball|ring|bead)';

/** A move as a row of a table, or as a JSON object. */
export const MOVE_LAYOUT: Layout<'from' | 'to' | 'piece'> = {
  names: {
    from: [anyOf(`(?:move)?from${PEG_NOUN}?`), anyOf(`(?:source|src|origin)${PEG_NOUN}?`)],
    to: [
      anyOf(`(?:move)?to${PEG_NOUN}?`),
      anyOf(`(?:destination|dest|dst)${PEG_NOUN}?`, `target${PEG_NOUN}`),
      anyOf('target'),
    ],
    piece: [
      anyOf(PIECE_WORD),
      anyOf(`(?:moved)?${PIECE_WORD}(?:id|number|no|nr|num|index|label|name|moved|size)?`),
      anyOf(`${PIECE_WORD}?colou?r`),
    ],
  },
  needs: [['from', 'to']],
};

/** The move in a row's cells. */
export function moveIn({ from, to, piece }: { from?: unknown; to?: unknown; piece?: unknown }): Written {
  const word = (cell: unknown): string => withoutZeroFraction(String(cell ?? '').trim());
  const peg = (cell: unknown): string => word(cell).replace(PEG_PREFIX, '');
  return {
    source: peg(from),
    target: peg(to),
    piece: piece === undefined ? piece : word(piece).replace(PIECE_PREFIX, ''),
  };
}

const PEG_PREFIX = new RegExp(`^${PEG_NOUN}[ _]?(?=\\w$)`, 'i');
const PIECE_PREFIX = new RegExp(`^${PIECE_NOUN}[ _]?(?=\\d+$)`, 'i');

/** With at most one level of objects inside. */
const OBJECT = /\{[^{}]{0,2000}(?:\{[^{}]{0,2000}\}[^{}]{0,2000}){0,9}\}/y;
const KEPT_OBJECTS = 4096;

/** `3.`, `3)` or `Step 3:`, which count the moves. */
const ORDINAL = sticky(
  `(?:step${GAP}#?(\\d{1,9})${GAP}[.:)-]?|(?:move${GAP}#?)?(\\d{1,9})${GAP}(?:\\)|\\.(?!\\d)))[\\s*]{0,20}`,
);
/** `3:` or `Move #3:`, which may count the moves or name the piece; and so may a bare number. */
const TAG = sticky(`(?:move${GAP})?#?(\\d{1,9})${GAP}:(?!\\d)[\\s*]{0,20}`);
const BARE_TAG = sticky(`#?(\\d{1,9})${CELL_END}(?=[a-z])`);
const PIECE_FIRST = sticky(`${VERB}${LABEL}(?:${SPACE}${PIECE_NOUN})?${GAP}[:,]?${SPACE}`);

/** Reads the moves of one text. */
export class Entries {
  /** The keys of JSON objects that were not read. */
  readonly unread = new Set<string>();
  private readonly forms: readonly Form[];
  private readonly objects = new Map<string, Written | null>();
  private columns?: Columns<'from' | 'to' | 'piece'>;

  constructor(
    readonly text: string,
    private readonly reading: Reading,
  ) {
    this.forms = formsOf(reading.codes);
  }

  /** The move that starts here, with its number or piece before it. A family narrows the search to its own forms. */
  at(at: number, family?: Family): Entry | null {
    const { text } = this;
    const ordinal = matchAt(ORDINAL, text, at);
    const tag = ordinal ? null : matchAt(TAG, text, at);
    const lead = ordinal ?? tag;
    if (!lead) return this.named(at, family) ?? this.after(matchAt(BARE_TAG, text, at), true, family);
    const entry = this.after(lead, !!tag, family);
    // In `12. 13. 23.` every number is a move.
    const isMove = entry?.family === '13' && /^\d\d\./.test(lead[0]) && !/[\r\n]/.test(text[entry.end] ?? '\n');
    return entry && !isMove ? entry : this.bare(at, family);
  }

  /** Whether a move that cannot be a word or a number of prose starts in this stretch. */
  within(start: number, end: number, family?: Family): boolean {
    for (let at = start; at < end; at = this.nextWord(at)) {
      const entry = this.bare(at, family);
      if (entry && entry.end <= end && this.standsOut(entry) && entry.family !== '13') return true;
    }
    return false;
  }

  /** Prose has `be` and `a 3`, which are no moves. */
  standsOut({ family, source, target }: Entry): boolean {
    if (family === 'AC') return source < 'a' && target < 'a';
    if (!isCells(family)) return true;
    const [from, to] = [source, target].map((name) => this.reading.codes.get(name.toLowerCase()));
    return from !== undefined && to !== undefined && from >> 4 === to >> 4;
  }

  nextWord(at: number): number {
    return skip(WORD, this.text, at);
  }

  private after(lead: RegExpExecArray | null, tagged: boolean, family?: Family): Entry | null {
    const entry = lead && this.named(lead.index + lead[0].length, family);
    if (!lead || !entry) return null;
    const number = Number(lead[1] ?? lead[2]);
    return { ...entry, number, tag: entry.tag ?? (tagged ? number : undefined) };
  }

  /** `blue: A->C` */
  private named(at: number, family?: Family): Entry | null {
    const bare = this.bare(at, family);
    const lead = bare ? null : matchAt(PIECE_FIRST, this.text, at);
    if (!lead || /^\d+$/.test(lead[1]) || !this.reading.pieces.has(lead[1])) return bare;
    const entry = this.bare(at + lead[0].length, family);
    return entry && entry.piece === undefined ? { ...entry, piece: lead[1] } : null;
  }

  private bare(at: number, only?: Family): Entry | null {
    const { text } = this;
    if (text[at] === '{') return only && only !== '{"from": …}' ? null : this.object(at);
    for (const { family, pattern, customaryFirstPeg } of this.forms) {
      const match = only && only !== family ? null : matchAt(pattern, text, at);
      if (!match) continue;
      const [, first, source, target, last] = match;
      const end = pattern.lastIndex;
      if (first !== undefined && last !== undefined && first !== last) return null;
      // A text that ends in `from source A to d` was cut inside a word.
      if (end === text.length && family === 'A->C' && source < 'a' && /^[a-z]$/.test(target)) return null;
      if (family === '1,A,C' && /^\d{1,9}$/.test(first))
        return { family, end, source, target, tag: Number(first), tagIsPiece: true };
      return {
        family,
        end,
        source,
        target,
        piece: first ?? last,
        customaryFirstPeg,
        planned: family === '(move d1 d2 peg3)',
      };
    }
    return null;
  }

  private object(at: number): Entry | null {
    const text = matchAt(OBJECT, this.text, at)?.[0];
    if (!text) return null;
    if (this.objects.size > KEPT_OBJECTS) this.objects.clear();
    if (!this.objects.has(text)) this.objects.set(text, this.moveOf(parseLiteral(text)));
    const move = this.objects.get(text);
    return move
      ? { family: '{"from": …}', end: at + text.length, source: move.source, target: move.target, piece: move.piece }
      : null;
  }

  private moveOf(object: unknown): Written | null {
    if (!object) return null;
    this.columns ??= new Columns(MOVE_LAYOUT);
    const { values, input } = this.columns.sort({
      line: 0,
      headings: Object.keys(object),
      cells: Object.values(object),
    });
    if (values.from === undefined || values.to === undefined) return null;
    for (const key in input) this.unread.add(key);
    return moveIn(values);
  }
}

/** A word or a sign, and the spaces after it. */
const WORD = /(?:[\w\u00c0-\u024f]+(?:'\w+)?|.)\s*/sy;
