import Fraction from 'fraction.js';
import { badInput, pastLimit } from '../../base/errors.js';
import { sum } from '../../base/lists.js';
import { abs, bitLength, power, productOfRange } from '../algebra/integers.js';
import { Surd } from '../algebra/surd.js';

/** Four times the length of 3^20000, the largest term of a sequence. */
const MAX_BITS = 2 ** 17;
const MAX_INTEGER = 1n << BigInt(MAX_BITS);
export const MAX_DIGITS = Math.floor(MAX_BITS * Math.log10(2));
/** Denominators and radicands go through Euclid's algorithm, which cannot pause and takes the square of their length. */
const MAX_DIVISOR_BITS = 2 ** 13;
/** Four independent square roots, and their products. */
const MAX_PARTS = 16;

const [ZERO, HALF, ONE] = [new Fraction(0), new Fraction(1, 2), new Fraction(1)].map(Surd.of);

const tooLarge = (): Error => pastLimit(`a value is past the limit of ${MAX_BITS} bits`);

function checkDivisors(bits: number): void {
  if (bits <= MAX_DIVISOR_BITS) return;
  throw pastLimit(`a value's denominators and radicands are past the limit of ${MAX_DIVISOR_BITS} bits`);
}

export function bounded(value: Surd): Surd {
  if (!value.isWrittenBelow(MAX_INTEGER)) throw tooLarge();
  if (value.integer !== null) return value;
  checkDivisors(sum(value.parts.map(({ weight, radicand }) => bitLength(weight.d * radicand))));
  if (value.parts.length > MAX_PARTS) throw pastLimit(`a value is past the limit of ${MAX_PARTS} square roots`);
  return value;
}

export const multiply = (a: Surd, b: Surd): Surd => bounded(a.multiply(b));

export function divide(a: Surd, b: Surd): Surd {
  const divisor = b.rational;
  if (divisor?.n === 0n) throw badInput('division by zero');
  const [top, bottom] = [a.integer, b.integer];
  if (top !== null && bottom !== null && top % bottom === 0n) return Surd.of(top / bottom);
  if (divisor) return multiply(a, bounded(Surd.of(divisor.inverse())));
  const conjugate = b.conjugate();
  return divide(multiply(a, conjugate), multiply(b, conjugate));
}

function sqrt({ rational }: Surd): Surd {
  if (!rational) throw badInput('a square root inside a square root cannot be worked out exactly');
  if (rational.s < 0n) throw badInput('the square root of a negative number');
  return Surd.squareRoot(rational);
}

function raise(base: Surd, exponent: Surd): Surd {
  const [integer, whole] = [base.integer, exponent.integer];
  // The usual case, and by far the quickest.
  if (integer !== null && whole !== null && whole >= 0n) {
    if (BigInt(bitLength(abs(integer) | 1n) - 1) * whole > MAX_BITS) throw tooLarge();
    return Surd.of(integer ** whole);
  }
  if (whole !== null) return power(whole < 0n ? divide(ONE, base) : base, abs(whole), ONE, multiply);
  const doubled = exponent.add(exponent);
  if (doubled.integer === null) throw badInput('an exponent must be whole, or half of a whole number');
  return raise(sqrt(base), doubled);
}

function wholeOf({ integer }: Surd, operation: string): bigint {
  if (integer === null) throw badInput(`${operation} takes only whole numbers`);
  return integer;
}

/** top·(top − 1)·…, with `count` factors. */
function falling(top: bigint, count: bigint): bigint {
  if (count * BigInt(bitLength(abs(top) + count)) > 2 * MAX_BITS) throw tooLarge();
  return productOfRange(top - count + 1n, top);
}

function factorial(a: Surd): Surd {
  const n = wholeOf(a, 'a factorial');
  if (n < 0n) throw badInput('the factorial of a negative number');
  return Surd.of(falling(n, n));
}

function binomial(a: Surd, b: Surd): Surd {
  const [n, k] = [wholeOf(a, 'binomial'), wholeOf(b, 'binomial')];
  const count = n >= 0n && n - k < k ? n - k : k;
  return count < 0n ? ZERO : Surd.of(falling(n, count) / falling(count, count));
}

const floor = (a: Surd): Surd => Surd.of(a.floor());
const ceiling = (a: Surd): Surd => floor(a.negate()).negate();
const round = (a: Surd): Surd => floor(a.add(HALF));

function mod(a: Surd, b: Surd): Surd {
  const [top, bottom] = [a.integer, b.integer];
  if (top !== null && bottom) return Surd.of(((top % bottom) + bottom) % bottom);
  return a.subtract(multiply(b, floor(divide(a, b))));
}

/** Mathematica's way with a half. */
function roundToEven(a: Surd): Surd {
  const [up, down] = [round(a), ceiling(a.subtract(HALF))];
  return (up.integer as bigint) % 2n === 0n ? up : down;
}

const comparison =
  (...signs: number[]) =>
  (a: Surd, b: Surd): Surd =>
    signs.includes(a.subtract(b).sign()) ? ONE : ZERO;

/** Each takes as many values as it has parameters. */
type Operation = (...values: Surd[]) => Surd;

export const FUNCTIONS = new Map<string, Operation>([
  ['sqrt', sqrt],
  ['floor', floor],
  ['ceiling', ceiling],
  ['ceil', ceiling],
  ['round', round],
  ['abs', (a) => (a.sign() < 0 ? a.negate() : a)],
  ['min', (a, b) => (a.subtract(b).sign() < 0 ? a : b)],
  ['max', (a, b) => (a.subtract(b).sign() < 0 ? b : a)],
  ['mod', mod],
  ['factorial', factorial],
  ['binomial', binomial],
]);

export const COMPARISONS = new Map<string, Operation>([
  ['=', comparison(0)],
  ['!=', comparison(-1, 1)],
  ['<', comparison(-1)],
  ['<=', comparison(-1, 0)],
  ['>', comparison(1)],
  ['>=', comparison(0, 1)],
]);

export const OPERATIONS = new Map<string, Operation>([
  ['+', (a, b) => a.add(b)],
  ['-', (a, b) => a.subtract(b)],
  ['negate', (a) => a.negate()],
  ['*', multiply],
  ['/', divide],
  ['^', raise],
  ['round to even', roundToEven],
  ...FUNCTIONS,
  ...COMPARISONS,
]);

/** What can be taken over a range: the operation that joins its values, and the result where it has none. */
export const RANGES = new Map<string, { join: string; empty: Surd | null }>([
  ['sum', { join: '+', empty: ZERO }],
  ['product', { join: '*', empty: ONE }],
  ['min', { join: 'min', empty: null }],
  ['max', { join: 'max', empty: null }],
]);
