import type { Quotient } from './closed-form.js';
import type { Factor } from './factor.js';
import { abs } from './integers.js';
import type { Polynomial } from './polynomial.js';

// Everything here is written as `verify --formula` and the OEIS write it.

/** A sum of multiples, such as `2*q(n-1) - r(n-1) + 1`. The empty name stands for 1. */
export function formatSum(multiples: readonly (readonly [bigint, string])[]): string {
  const signed = multiples
    .filter(([c]) => c !== 0n)
    .map(([c, name]) => `${c < 0n ? '-' : '+'} ${name && abs(c) === 1n ? name : `${abs(c)}${name && '*'}${name}`}`);
  return signed.join(' ').replace(/^\+ /, '').replace(/^- /, '-') || '0';
}

export const formatPower = (base: string, exponent: number): string => ['', base][exponent] ?? `${base}^${exponent}`;

export function formatPolynomial(f: Polynomial, variable: string, order: 'falling' | 'rising' = 'falling'): string {
  const multiples = f.map((c, i) => [c, formatPower(variable, i)] as const);
  return formatSum(order === 'rising' ? multiples : multiples.reverse());
}

/** The product of the factors, each written by `format`. */
export function formatFactors(factors: readonly Factor[], format: (f: Polynomial) => string): string {
  if (factors.length === 1 && factors[0].multiplicity === 1) return format(factors[0].polynomial);
  return factors.map((f) => formatPower(`(${format(f.polynomial)})`, f.multiplicity)).join('*') || '1';
}

export function formatRatio(top: string, bottom: string): string {
  if (bottom === '1') return top;
  return `${top.includes(' ') ? `(${top})` : top}/${/[ *]/.test(bottom) ? `(${bottom})` : bottom}`;
}

export const formatQuotient = ({ numerator, denominator }: Quotient, variable: string): string =>
  formatRatio(formatPolynomial(numerator, variable), formatPolynomial(denominator, variable));

export const formatRecurrence = (signature: readonly bigint[]): string =>
  `a(n) = ${formatSum(signature.map((c, i) => [c, `a(n-${i + 1})`]))}`;
