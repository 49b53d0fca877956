import { badInput } from '../../base/errors.js';
import { type Listing, parseBFile } from '../../math/formula/b-file.js';
import type { Context } from '../../methods/context.js';
import { decide, type Truth } from '../claims/decide.js';
import { formulaStatement, listStatement } from '../claims/statement.js';
import { MAX_TERMS, type TermsRequest } from '../sequence/request.js';
import { allowsTheory, askedSize, quantityOf, termsOf, usualSize } from '../sequence/terms.js';
import type { VerifyRequest } from './request.js';
import type { ClaimResult } from './verify.js';

/** Decides the caller's formula, or else their terms. */
export async function verifyOwn(request: VerifyRequest & TermsRequest, context: Context): Promise<ClaimResult> {
  const [of, asked] = [quantityOf(request), askedSize(request)];
  const truth: Truth = {
    terms: (upto) => termsOf(request, upto, true, context),
    zeroth: ['states', 'solutions', 'width', 'farthest', 'vertices'].includes(of) ? 1n : 0n,
    ...(of === 'moves' && allowsTheory(request) && { provable: request }),
  };
  if (request.terms === undefined) {
    const formula = request.formula as string;
    const finding = await decide(formulaStatement(formula), truth, asked ?? usualSize(request), context.job);
    return { id: 'formula', statement: formula.trim().replace(/\s+/g, ' '), ...finding };
  }
  const { offset, terms } = listingOf(request.terms);
  const last = offset + terms.length - 1;
  const upto = Math.min(last, asked ?? usualSize(request, MAX_TERMS));
  const finding = await decide(listStatement(offset, terms), truth, upto, context.job);
  if (finding.verdict === 'checked' && upto < last) {
    finding.evidence.push({ method: 'not compared', from: upto + 1, to: last, note: '`upto` goes further' });
  }
  return { id: 'terms', statement: `the terms for n = ${offset} to ${last}`, ...finding };
}

function listingOf(terms: string | readonly bigint[]): Listing {
  if (typeof terms === 'string') return parseBFile(terms);
  if (Array.isArray(terms) && terms.length > 0 && terms.every((term) => typeof term === 'bigint'))
    return { offset: 1, terms };
  throw badInput('terms must be the text of a b-file, or a list of bigints');
}
