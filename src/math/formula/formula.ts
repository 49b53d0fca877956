import { badInput } from '../../base/errors.js';
import type { Surd } from '../algebra/surd.js';
import { constantValue, evaluate } from './evaluate.js';
import { type Expression, formulaError, isConstant, mentions, Parser } from './expression.js';
import { COMPARISONS, FUNCTIONS } from './operations.js';

/** A closed form or a recurrence, such as `a(n) = 2*a(n-1) + 1 for n > 1, a(1) = 1`. */
export interface Formula {
  /** It gives term n + `shift`, wherever all the conditions on n hold. */
  readonly body: Expression;
  readonly shift: number;
  readonly conditions: readonly Expression[];
  /** Terms that are given one by one. They go before the body. */
  readonly given: ReadonlyMap<number, Surd>;
}

/** `c2(d) =` names the sequence and its variable. */
const HEAD = /\b([a-z]\w*)\s*\(\s*([a-z])\s*(?:[+-]\s*\d+\s*)?\)\s*=/g;

export function parseFormula(text: string): Formula {
  const head = [...text.toLowerCase().matchAll(HEAD)].find(([, name]) => !FUNCTIONS.has(name));
  const [, sequence = 'a', variable = 'n'] = head ?? [];
  const conditions: Expression[] = [];
  const given = new Map<number, Surd>();
  let rule: { body: Expression; shift: number } | undefined;
  for (const clause of new Parser(text, { sequence, variable }).clauses()) {
    const [left, right] = clause.args;
    const index = clause.op === '=' && left.op === 'term' ? left.args[0] : null;
    if (index && isConstant(index)) {
      const n = Number(constantValue(index).integer ?? -1);
      if (n < 0 || given.has(n)) throw formulaError(index.at, 'the index must be a whole number from 0, given once');
      if (!isConstant(right)) throw formulaError(right.at, 'a term that is given by itself must be a number');
      given.set(n, constantValue(right));
    } else if (!index && COMPARISONS.has(clause.op)) {
      if (mentions(clause, 'term')) throw formulaError(clause.at, `write a recurrence as ${sequence}(${variable}) = …`);
      conditions.push(clause);
    } else {
      if (rule) throw formulaError(clause.at, 'this is a second formula: for cases, write test ? one : other');
      const shift = index ? offsetOf(index) : 0;
      if (shift === null)
        throw formulaError(left.at, `the left side must be ${sequence}(${variable}), or a shift of it`);
      rule = { body: index ? right : clause, shift };
    }
  }
  if (!rule) throw badInput('the formula gives no term in general: write one such as 2^n - 1');
  return { ...rule, conditions, given };
}

/** k for an index that is written n + k or n − k, and null for any other. */
export function offsetOf({ op, args }: Expression): number | null {
  if (op === 'variable') return 0;
  if ((op !== '+' && op !== '-') || args[0].op !== 'variable' || !isConstant(args[1])) return null;
  const offset = constantValue(args[1]).integer;
  return offset === null ? null : Number(op === '+' ? offset : -offset);
}

/** What the body says that a term is, given the true terms before it by index. Null where it says nothing. */
export function predictTerm(formula: Formula, index: number, earlier: readonly (bigint | null)[]): Surd | null {
  const first = formula.given.has(0) ? 0 : 1;
  const scope = {
    n: index - formula.shift,
    term(other: bigint): bigint | null {
      if (other >= index) throw badInput(`term ${index} may use only earlier terms, not term ${other}`);
      return other < first ? null : earlier[Number(other)];
    },
  };
  const applies = formula.conditions.every((condition) => evaluate(condition, scope)?.sign());
  return applies ? evaluate(formula.body, scope) : null;
}
