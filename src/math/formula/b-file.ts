import { badInput, pastLimit, quote } from '../../base/errors.js';

/** Consecutive terms, from n = `offset`. As in the OEIS, −1 says that there is no solution. */
export interface Listing {
  readonly offset: number;
  readonly terms: readonly bigint[];
}

const ENTRY = /^(-?\d{1,9})(?:\s*[,;]\s*|\s+)(-?\d+)$/;
/** Words, but not one word and a number, which is a mistyped entry. */
const HEADING = /^(?!\S+[\s,;]+-?\d+$)\p{L}/u;
/** Longer than any term that pegwise writes. */
const MAX_LINE = 400_000;

/** Reads an OEIS b-file: `n a(n)` on each line, with `#` comments. It may also have a heading, tabs or commas. */
export function parseBFile(text: string): Listing {
  const terms: bigint[] = [];
  let offset = 0;
  for (const [i, written] of text.split(/\r\n?|\n/).entries()) {
    const place = `b-file, line ${i + 1}`;
    if (written.length > MAX_LINE) throw pastLimit(`${place}: it is past the limit of ${MAX_LINE} characters`);
    const line = written.split('#')[0].replaceAll('"', '').trim();
    const isHeading = terms.length === 0 && HEADING.test(line);
    if (isHeading || /^[\s,;]*$/.test(line)) continue;
    const [, n, term] = ENTRY.exec(line) ?? [];
    if (!term)
      throw badInput(`${place}: expected two whole numbers, n and its term, but found ${quote(written.trim())}`);
    if (terms.length === 0) offset = Number(n);
    if (offset < 0) throw badInput(`${place}: n is a size, and cannot be ${n}`);
    if (Number(n) !== offset + terms.length)
      throw badInput(`${place}: expected n = ${offset + terms.length}, but found ${n}`);
    terms.push(BigInt(term));
  }
  if (terms.length === 0) throw badInput('b-file, line 1 to the end: there are no terms; write "n a(n)" on each line');
  return { offset, terms };
}
