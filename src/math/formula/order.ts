import { range, sum } from '../../base/lists.js';
import { constantValue } from './evaluate.js';
import { type Expression, isConstant } from './expression.js';
import { type Formula, offsetOf } from './formula.js';

/** A space of sequences that holds each one's shift. Its members obey a linear recurrence of this order. */
interface Space {
  readonly order: number;
}

const CONSTANTS: Space = { order: 1 };
const LINEAR: Space = { order: 2 };

const orderOf = (spaces: readonly Space[]): number => sum([...new Set(spaces)].map(({ order }) => order));

/**
 * If the formula agrees with a sequence of order `termOrder` at this many n in a row, it does at every later n.
 * Infinity unless its form shows it to be linear-recurrent, and to apply at every n from some point on.
 */
export function agreementsNeeded({ body, conditions }: Formula, termOrder: number): number {
  const terms: Space = { order: termOrder };
  const spacesOf = (expression: Expression): Space[] => {
    const { op, args } = expression;
    if (isConstant(expression)) return [CONSTANTS];
    if (op === 'variable') return [LINEAR];
    if (op === 'term' && offsetOf(args[0]) !== null) return [terms];
    if (op === '+' || op === '-' || op === 'negate') return args.flatMap(spacesOf);
    if ((op === '*' || op === '/') && isConstant(args[1])) return spacesOf(args[0]);
    if (op === '*' && isConstant(args[0])) return spacesOf(args[1]);
    const [left, right] = args.map(spacesOf);
    // The reciprocal of a geometric sequence is geometric.
    if (op === '*' || (op === '/' && orderOf(right) === 1)) return [{ order: orderOf(left) * orderOf(right) }];
    if (op === '^' && isConstant(args[1])) return [{ order: monomials(orderOf(left), constantValue(args[1]).integer) }];
    const isAffine = op === '^' && right.every((space) => space === CONSTANTS || space === LINEAR);
    const isGeometric = isAffine && isConstant(args[0]) && constantValue(args[0]).sign() !== 0;
    return [{ order: isGeometric ? 1 : Infinity }];
  };
  return conditions.every(isLowerBound) ? orderOf([terms, ...spacesOf(body)]) : Infinity;
}

const isLowerBound = ({ op, args: [left, right] }: Expression): boolean =>
  op.startsWith('>')
    ? left.op === 'variable' && isConstant(right)
    : op.startsWith('<') && isConstant(left) && right.op === 'variable';

const MAX_DEGREE = 100n;

/** The number of products of `degree` factors from a basis of `size`, which span the powers. */
function monomials(size: number, degree: bigint | null): number {
  if (degree === null || degree < 0n || degree > MAX_DEGREE || size === Infinity) return Infinity;
  return Math.ceil(range(Number(degree)).reduce((count, i) => (count * (size + i)) / (i + 1), 1));
}
