import { quote } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import { FormulaBuilder } from './builder.js';
import { clausesOf } from './clauses.js';
import { folded } from './evaluate.js';
import { type Expression, formulaError, freeVariables, mentions, nodesOf } from './expression.js';
import type { Formula } from './formula.js';
import { seriesOf } from './linear.js';
import { FUNCTIONS } from './operations.js';
import { Parser, unknownName } from './parser.js';
import type { Read } from './reading.js';
import { Tokens } from './tokens.js';

const AUTHOR = String.raw`_?\p{Lu}(?:[\p{L}.' ]|-\p{L}){1,60}_?, \p{Lu}\p{Ll}{2} \d\d? \d{4}`;
/** What the OEIS puts round a formula, and that says nothing about the terms. */
const REMARKS = [
  /^\s*%[Ft] A\d{6}/,
  /^\s*(?:Conjecture[ds]?|Empirical):?/i,
  /^\s*Index entries for linear recurrences with constant coefficients,/,
  new RegExp(String.raw`(?:(?<=\s)- ${AUTHOR}\.?|\(\* ${AUTHOR} \*\))\s*$`, 'u'),
];
/** TeX's dollars, and Mathematica's way to list the coefficients of a function of x. */
const WRAPPED = /^(\s*(?:\$|CoefficientList\[Series\[))([^$]*?)((?:\$\.?|, ?\{x, ?0, ?\d+\}\], ?x\])\s*)$/;
const LABEL = /^\s*(?:([eo])\.\s?)?(?:g\.\s?f\.|generating function)\s*:?/i;

/** `c2(d) =`, `m[n+1] =` or `h_n =`, among the symbols, names the sequence and its variable. */
const HEAD = /(?:^| )([a-z]\w*) (?:(?:_ )?[([{] ([a-z]) (?:_ |[+-] \d+ )?[)\]}]|_ ([a-z])) =/g;

/** The text keeps its length, so that an error has the right place. */
const blank = (part: string): string => ' '.repeat(part.length);

/** Reads a formula as the OEIS, Mathematica or a textbook has it. `offset` is the n of the first in a list of values. */
export async function readFormula(written: string, job: Job, offset = 1): Promise<Read<Formula>> {
  const passedOver: string[] = [];
  const passOver = (remark: string): string => {
    passedOver.push(quote(remark.trim()));
    return blank(remark);
  };
  const bare = REMARKS.reduce((rest, remark) => rest.replace(remark, passOver), written);
  const text = bare.replace(WRAPPED, (_, before, inside, after) => blank(before) + inside + blank(after));
  const label = LABEL.exec(text);
  if (label?.[1]?.toLowerCase() === 'e')
    throw formulaError(1, 'give the ordinary generating function, not the exponential one');
  const tokens = new Tokens(text.replace(LABEL, blank));
  const symbols = tokens.all.map((token) => token.text);
  const head = [...symbols.join(' ').matchAll(HEAD)].find(([, name]) => !FUNCTIONS.has(name));
  const sequence = head?.[1] ?? 'a';
  const clauses: Expression[] = [];
  for (const clause of clausesOf(new Parser(tokens, sequence))) clauses.push(await folded(clause, job));

  const free = clauses.flatMap(freeVariables);
  const isSeries = !!label || (!head && free.length > 0 && free.every(({ name }) => name === 'x'));
  const variable = head?.[2] ?? head?.[3] ?? (isSeries ? (free[0]?.name ?? 'x') : 'n');
  const stray = free.find(({ name }) => name !== variable);
  if (stray) throw unknownName(stray.name as string, stray.at, variable);
  if (isSeries) {
    const reading = `a generating function, in which term n is the coefficient of ${variable}^n`;
    return { claim: await seriesOf(generatorOf(clauses), job), reading, passedOver };
  }
  const divisor = clauses.flatMap(nodesOf).find(({ op, args }) => op === '/' && mentions(args[1], 'variable'));
  if (variable === 'x' && divisor) {
    throw formulaError(
      divisor.at,
      'start a generating function with "G.f.:", or write a closed form in n',
      'ambiguous',
    );
  }
  const builder = new FormulaBuilder(sequence, variable, offset, passedOver);
  for (const clause of clauses) builder.add(clause);
  return builder.finish();
}

/** The function alone, or the right side of `A(x) = …`. */
function generatorOf([first, second]: readonly Expression[]): Expression {
  const isNamed = first.op === 'define' && first.args.length === 2 && first.args[0].args[0].op === 'variable';
  if (second) throw formulaError(second.at, 'a generating function stands alone');
  return isNamed ? first.args[1] : first;
}
