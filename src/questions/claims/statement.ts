import { Surd } from '../../math/algebra/surd.js';
import { parseFormula, predictTerm } from '../../math/formula/formula.js';
import { agreementsNeeded } from '../../math/formula/order.js';

/** What someone says that the terms of a sequence are. */
export interface Statement {
  /** Term n, given the true ones before it by index. Null where it says nothing. */
  predict(n: number, earlier: readonly (bigint | null)[]): Surd | null;
  /** The last n that it treats as a case of its own, or −1. */
  readonly lastSpecial: number;
  /** How many agreements in a row, after that, carry it to every n if the truth has a recurrence of this order. */
  agreements?(order: number): number;
}

export function formulaStatement(text: string): Statement {
  const formula = parseFormula(text);
  const isRecurrent = agreementsNeeded(formula, 2) < Infinity;
  return {
    predict: (n, earlier) => formula.given.get(n) ?? (n > 0 ? predictTerm(formula, n, earlier) : null),
    lastSpecial: Math.max(-1, ...formula.given.keys()),
    ...(isRecurrent && { agreements: (order) => agreementsNeeded(formula, order) }),
  };
}

export const listStatement = (offset: number, terms: readonly bigint[]): Statement => ({
  predict: (n) => (terms[n - offset] === undefined ? null : Surd.of(terms[n - offset])),
  lastSpecial: offset + terms.length - 1,
});

/** Functions by name, each a constant plus functions at n − 1. A name is repeated for each time that it counts. */
export type Relations = Readonly<Record<string, readonly [constant: number, ...names: string[]]>>;

/** The values of all the functions at each n from the start, where they have one value. */
export function valuesOf(
  relations: Relations,
  start: { n: number; value: bigint },
): (n: number) => Map<string, bigint> {
  const entries = Object.entries(relations);
  const rows = [new Map(entries.map(([name]) => [name, start.value]))];
  return (n) => {
    while (rows.length <= n - start.n) {
      const below = rows[rows.length - 1];
      const value = ([constant, ...names]: Relations[string]): bigint =>
        names.reduce((sum, name) => sum + (below.get(name) as bigint), BigInt(constant));
      rows.push(new Map(entries.map(([name, relation]) => [name, value(relation)])));
    }
    return rows[n - start.n];
  };
}

/** That one function of a system is the sequence. Every function has the same value at the start. */
export function relationStatement(relations: Relations, name: string, start: { n: number; value: bigint }): Statement {
  const valuesAt = valuesOf(relations, start);
  return {
    predict: (n) => (n < start.n ? null : Surd.of(valuesAt(n).get(name) as bigint)),
    lastSpecial: start.n,
    agreements: (order) => order + Object.keys(relations).length + 1,
  };
}
