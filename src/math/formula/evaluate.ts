import { badInput, PegwiseError } from '../../base/errors.js';
import { Surd } from '../algebra/surd.js';
import type { Expression } from './expression.js';
import { bounded, OPERATIONS } from './operations.js';

export interface Scope {
  /** Absent for a constant. */
  readonly n?: number;
  /** A term of the sequence, or null if it has none there. */
  term(index: bigint): bigint | null;
}

/** The exact value, or null if it needs a term that the sequence does not have. */
export function evaluate(expression: Expression, scope: Scope): Surd | null {
  const { op, args, at, value } = expression;
  if (value) return value;
  if (op === 'variable') return Surd.of(BigInt(scope.n as number));
  if (op === '?') {
    const test = evaluate(args[0], scope);
    return test && evaluate(args[test.sign() === 0 ? 2 : 1], scope);
  }
  const values: Surd[] = [];
  for (const arg of args) {
    const each = evaluate(arg, scope);
    if (!each) return null;
    values.push(each);
  }
  try {
    const operation = OPERATIONS.get(op);
    return operation ? bounded(operation(...values)) : termAt(values[0], scope);
  } catch (error) {
    if (!(error instanceof PegwiseError)) throw error;
    const when = scope.n === undefined ? '' : `, at n = ${scope.n}`;
    throw new PegwiseError(error.code, `formula, character ${at}${when}: ${error.message}`);
  }
}

function termAt({ integer }: Surd, scope: Scope): Surd | null {
  if (integer === null) throw badInput('the index of a term must be a whole number');
  const term = scope.term(integer);
  return term === null ? null : Surd.of(term);
}

export const constantValue = (constant: Expression): Surd => evaluate(constant, { term: () => null }) as Surd;
