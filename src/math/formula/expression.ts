import Fraction from 'fraction.js';
import { badInput, pastLimit, quote } from '../../base/errors.js';
import { Surd } from '../algebra/surd.js';
import { FUNCTIONS } from './operations.js';

/** `op` is `number`, `variable`, `term` (of the sequence itself), `?` (a choice), or one of `OPERATIONS`. */
export interface Expression {
  readonly op: string;
  readonly args: readonly Expression[];
  /** Its place in the text, from 1. */
  readonly at: number;
  readonly value?: Surd;
}

export interface Names {
  readonly sequence: string;
  readonly variable: string;
}

interface Token {
  /** Empty at the end. */
  readonly text: string;
  readonly at: number;
}

/** It also bounds the depth of every recursion over an expression. */
const MAX_TOKENS = 2000;

const TOKEN = /\d*\.?\d+|[a-z]\w*|\*\*|[=!<>]=|\S/giu;
const SPELLINGS = new Map(
  Object.entries({
    '**': '^',
    '==': '=',
    '%': 'mod',
    '−': '-',
    '–': '-',
    '·': '*',
    '×': '*',
    '≥': '>=',
    '≤': '<=',
    '≠': '!=',
  }),
);
const SEPARATORS = [',', ';', '.', 'for', 'if', 'when', 'where', 'with', 'and'];

const [CHOICE, COMPARISON, SUM, PRODUCT, POWER] = [1, 2, 3, 4, 5];
const PRECEDENCE = new Map([
  ['?', CHOICE],
  ...['=', '!=', '<', '<=', '>', '>='].map((op) => [op, COMPARISON] as const),
  ...['+', '-'].map((op) => [op, SUM] as const),
  ...['*', '/', 'mod'].map((op) => [op, PRODUCT] as const),
  ['^', POWER],
]);

export const formulaError = (at: number, cause: string): Error => badInput(`formula, character ${at}: ${cause}`);

/** Reads expressions by precedence climbing, as mathematics is written: -2^n is -(2^n), and 2n(n+1) a product. */
export class Parser {
  private readonly tokens: Token[];
  private position = 0;

  constructor(
    text: string,
    private readonly names: Names,
  ) {
    this.tokens = [];
    for (const { 0: word, index } of text.matchAll(TOKEN)) {
      const count = this.tokens.push({ text: SPELLINGS.get(word) ?? word.toLowerCase(), at: index + 1 });
      if (count > MAX_TOKENS) throw pastLimit(`the formula is past the limit of ${MAX_TOKENS} symbols`);
    }
    this.tokens.push({ text: '', at: text.length + 1 });
  }

  /** The clauses of the whole text. One that gives a term, `a(…) = …`, comes as an `=` of its two sides. */
  clauses(): Expression[] {
    const clauses: Expression[] = [];
    for (;;) {
      while (SEPARATORS.includes(this.next.text)) this.take();
      if (this.next.text === '' && clauses.length > 0) return clauses;
      const left = this.expression(SUM);
      const defines = left.op === 'term' && this.next.text === '=';
      clauses.push(
        defines ? { op: '=', at: this.take().at, args: [left, this.expression()] } : this.expression(CHOICE, left),
      );
      if (![...SEPARATORS, ''].includes(this.next.text)) throw this.unexpected('an operator');
    }
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private take(): Token {
    return this.tokens[this.position++];
  }

  private expect(text: string): void {
    if (this.next.text !== text) throw this.unexpected(`"${text}"`);
    this.take();
  }

  private unexpected(wanted: string): Error {
    return formulaError(
      this.next.at,
      `expected ${wanted}, but found ${this.next.text ? quote(this.next.text) : 'the end'}`,
    );
  }

  /** Whether a factor follows with no `*` before it. */
  private get juxtaposed(): boolean {
    const { text } = this.next;
    return /^[a-z(√]/.test(text) && !SEPARATORS.includes(text) && !PRECEDENCE.has(text);
  }

  private expression(weakest = CHOICE, first = this.signed()): Expression {
    for (let left = first; ; ) {
      const { text: op, at } = this.juxtaposed ? { text: '*', at: this.next.at } : this.next;
      const precedence = PRECEDENCE.get(op) ?? 0;
      if (precedence < weakest) return left;
      if (!this.juxtaposed) this.take();
      const args = [left, this.expression(op === '^' || op === '?' ? precedence : precedence + 1)];
      if (op === '?') {
        this.expect(':');
        args.push(this.expression());
      } else if (['/', '^', 'mod'].includes(op) && this.juxtaposed) {
        throw formulaError(this.next.at, `a product after "${op}" is ambiguous: write "*" or use parentheses`);
      } else if (precedence === COMPARISON && PRECEDENCE.get(this.next.text) === COMPARISON) {
        throw formulaError(this.next.at, 'comparisons do not chain: join them with "and"');
      }
      left = { op, args, at };
    }
  }

  private signed(): Expression {
    const { text, at } = this.next;
    if (text === '-' || text === '+') {
      this.take();
      const operand = this.expression(POWER);
      return text === '+' ? operand : { op: 'negate', args: [operand], at };
    }
    const atom = this.atom();
    return this.next.text === '!' ? { op: 'factorial', args: [atom], at: this.take().at } : atom;
  }

  private atom(): Expression {
    if (!/^([a-z(√]|\.?\d)/.test(this.next.text)) throw this.unexpected('a value');
    const { text, at } = this.take();
    if (/^[\d.]/.test(text)) {
      const [whole, decimals = ''] = text.split('.');
      const value = Surd.of(new Fraction(BigInt(whole + decimals), 10n ** BigInt(decimals.length)));
      return { op: 'number', args: [], at, value };
    }
    if (text === '√') return { op: 'sqrt', args: [this.atom()], at };
    if (text === '(') return this.rest(1)[0];
    if (text === this.names.variable) return { op: 'variable', args: [], at };
    const arity = text === this.names.sequence ? 1 : FUNCTIONS.get(text)?.length;
    if (arity === undefined) {
      const known = [this.names.variable, ...FUNCTIONS.keys()].join(', ');
      throw formulaError(at, `unknown name ${quote(text)}: choose from ${known}`);
    }
    this.expect('(');
    return { op: text === this.names.sequence ? 'term' : text, args: this.rest(arity), at };
  }

  /** What stands between an opening parenthesis, already taken, and its partner. */
  private rest(count: number): Expression[] {
    const args = [this.expression()];
    while (args.length < count) {
      this.expect(',');
      args.push(this.expression());
    }
    this.expect(')');
    return args;
  }
}

export const mentions = (expression: Expression, op: string): boolean =>
  expression.op === op || expression.args.some((arg) => mentions(arg, op));

export const isConstant = (expression: Expression): boolean =>
  !mentions(expression, 'variable') && !mentions(expression, 'term');
