import { describe, expect, test } from 'vitest';
import { range } from '../src/base/lists.js';
import { parseBFile } from '../src/math/formula/b-file.js';
import { parseFormula, predictTerm } from '../src/math/formula/formula.js';
import { agreementsNeeded } from '../src/math/formula/order.js';

const SQUARES = range(20).map((n) => BigInt(n * n));
const at = (text, n = 5) => predictTerm(parseFormula(text), n, SQUARES)?.toString() ?? null;

describe('a formula', () => {
  test.each([
    ['3^n - 1', '242'],
    ['-2^2 + 2^3^2 + 2^-1', '1017/2'],
    ['(-1)^n + 2**n', '31'],
    ['(-1)^(10^40 + 1) + 0^(10^40) + 1^(10^40) + 0^0', '1'],
    ['10 - 3 - 2 + 12/3/2', '7'],
    ['2n(n+1) − 3·N', '45'],
    ['(n-1)(n+2)/6', '14/3'],
    ['n! + factorial(3) + binomial(n, 2) + binomial(2, n) + binomial(-1, 3)', '135'],
    ['floor(-n/2) + ceiling(n/2) + round(n/2) + abs(-1) + min(1, n) + max(1, n)', '10'],
    ['-7 mod 3 + n % 2 + mod(9, n)', '7'],
    ['0.1 + .2 + 9007199254740993', '90071992547409933/10'],
    ['(((1+sqrt(5))/2)^n - ((1-√5)/2)^n)/sqrt(5)', '5'],
    ['1/(sqrt(2) + sqrt(3) + sqrt(5))', '(3*sqrt(2) + 2*sqrt(3) - sqrt(30))/12'],
    ['2^(n/2)', '4*sqrt(2)'],
    ['floor(sqrt(10^40 - 1))', '99999999999999999999'],
    ['floor((1+sqrt(2))^100) - ((1+sqrt(2))^100 + (1-sqrt(2))^100)', '-1'],
    ['n = 5 ? 1 : 1/0', '1'],
    ['a(n) = n < 3 ? 1 : n != 5 ? 2 : 3.', '3'],
    ['a(n) = 2a(n-1) - a(n-2) + 2', '25'],
    ['T(k+1) = T(k) + 2k + 1', '25'],
    ['a(n) = a(floor(n/2))', '4'],
    ['a(n) = a(n-5)', null],
    ['a(0) = 0; a(n) = a(n-5)', '0'],
    ['n for n > 5', null],
    ['For n >= 5 and n mod 2 = 1, a(n) = n', '5'],
  ])('%s is %s at n = 5', (text, value) => {
    expect(at(text)).toBe(value);
  });

  test.each([
    ['', 'character 1: expected a value, but found the end'],
    ['3^n -', 'character 6: expected a value'],
    ['(2^n', 'character 5: expected ")"'],
    ['2^n)', 'character 4: expected an operator'],
    ['2 3', 'character 3: expected an operator'],
    ['2^x', 'character 3: unknown name "x"'],
    ['constructor(1)', 'character 1: unknown name'],
    ['process.exit(1)', 'character 1: unknown name'],
    ['2 $ n', 'character 3'],
    ['binomial(n)', 'character 11: expected ","'],
    ['1/2n', 'character 4: a product after "/" is ambiguous'],
    ['2^2n', 'character 4: a product after "^" is ambiguous'],
    ['n!!', 'character 3'],
    ['n for 1 < n < 5', 'character 13: comparisons do not chain'],
    ['1,000', 'character 3: this is a second formula'],
    ['a(2n) = n', 'character 1: the left side must be a(n)'],
    ['a(n) - a(n-1) = 2', 'write a recurrence as a(n) ='],
    ['a(1) = 1', 'no term in general'],
    ['a(1) = 1, a(1) = 2, n', 'character 13: the index'],
    ['a(n) = a(n)', 'character 8, at n = 5: term 5 may use only earlier terms'],
    ['1/(n-5)', 'character 2, at n = 5: division by zero'],
    ['sqrt(-n)', 'negative'],
    ['sqrt(sqrt(n))', 'cannot be worked out exactly'],
    ['2^(1/3)', 'an exponent must be whole'],
    ['(1/2)!', 'only whole numbers'],
  ])('%j is refused with its place', (text, message) => {
    expect(() => at(text)).toThrow(
      expect.objectContaining({ kind: 'input', message: expect.stringContaining(message) }),
    );
  });

  test.each([
    '9^9^9^9',
    '(1/2)^(10^30)',
    '(10^9)!',
    'binomial(10^12, 10^11)',
    '(1+sqrt(2))^(10^9)',
    '(1+√2)(1+√3)(1+√5)(1+√7)(1+√11)',
    '('.repeat(5000),
  ])('past a limit is refused (%#)', (text) => {
    expect(() => at(text)).toThrow(expect.objectContaining({ kind: 'limit' }));
  });

  test('within the limit of length does not overflow the stack', () => {
    expect(at(`${'('.repeat(999)}n${')'.repeat(999)}`)).toBe('5');
    expect(at(`${'-'.repeat(1998)}n`)).toBe('5');
    expect(agreementsNeeded(parseFormula('n '.repeat(1999)), 1)).toBe(Infinity);
  });

  test.each([
    ['3^n - 1', 12],
    ['n^3 * 2^(2n+1) for n > 4', 14],
    ['n/2^n', 12],
    ['a(n) = 2a(n-1) + 2a(n-2) + 3', 11],
    ['a(n) = a(n-1)*a(n-2)', 110],
    ...[
      'floor(n/2)',
      'n!',
      '1/n',
      '2^(n^2)',
      '2^2^n',
      'n^n',
      'sqrt(n)',
      '0^(9-n)',
      'n < 9 ? 1 : 2',
      'n for n < 900',
      'a(n) = a(2n-9)',
      '2^a(n-1)',
    ].map((text) => [text, Infinity]),
  ])('%s needs %d agreements with a sequence of order 10', (text, count) => {
    expect(agreementsNeeded(parseFormula(text), 10)).toBe(count);
  });
});

describe('a b-file', () => {
  test.each([
    '1 5\n2 22\n',
    '# A290187\n\n1 5\r\n2 22 # by search\r\n\r\n',
    '\ufeffTable of n, a(n) for n = 1..2\n  1\t5\r2   22',
    '"n","a(n)"\n"1","5"\n,\n2;22\n',
  ])('is read as people save it (%#)', (text) => {
    expect(parseBFile(text)).toEqual({ offset: 1, terms: [5n, 22n] });
  });

  test.each([
    ['1 5\n2 x', 'line 2: expected two whole numbers'],
    ['l 5\n2 22', 'line 1: expected two whole numbers'],
    ['1 5\n\n2 1,234', 'line 3'],
    ['1 5\n2 2.2e1', 'line 2'],
    ['5, 23, 68', 'line 1'],
    ['1 5\n3 62', 'line 2: expected n = 2, but found 3'],
    ['-1 5', 'line 1: n is a size'],
    ['# nothing', 'no terms'],
  ])('%j is refused with its line', (text, message) => {
    expect(() => parseBFile(text)).toThrow(message);
  });
});
