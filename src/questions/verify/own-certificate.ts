import { badInput } from '../../base/errors.js';
import { formatRecurrence } from '../../math/algebra/format.js';
import type { Context } from '../../methods/context.js';
import { fact } from '../claims/evidence.js';
import { findFlaw } from '../proofs/checker.js';
import { readCertificate } from '../proofs/read.js';
import { towerRulesOf, towerTaskOf } from '../proofs/tower-task.js';
import type { TermsRequest } from '../sequence/request.js';
import { askedSize, quantityOf } from '../sequence/terms.js';
import type { VerifyRequest } from './request.js';
import type { ClaimResult } from './verify.js';

/** Runs the checker alone. The prover is not even loaded. */
export async function verifyCertificate(request: VerifyRequest, { job }: Context): Promise<ClaimResult> {
  const certificate = readCertificate(request.certificate);
  const { colours, moves, from, to } = certificate.rules;
  const own = { puzzle: 'hanoi', colours, graph: moves.join(), from, to } as const;
  const spec: TermsRequest = request.puzzle === undefined ? own : { ...request, puzzle: request.puzzle };
  if (askedSize(spec) !== undefined) throw badInput('a certificate speaks of every n, so it takes no size');
  const task = quantityOf(spec) === 'moves' && towerTaskOf(spec);
  if (!task) throw badInput('a certificate is about the fewest moves of a tower from one of three pegs to another');
  const rules = towerRulesOf(task);
  const flaw = await findFlaw(certificate, rules, job);
  const { signature, validFrom } = certificate.recurrence;
  const puzzle = `hanoi --colours ${rules.colours} --graph ${rules.moves.join()} --from ${rules.from} --to ${rules.to}`;
  return {
    id: 'certificate',
    statement: `it proves, for ${puzzle}, that ${formatRecurrence(signature.map(BigInt))} from n = ${validFrom}`,
    ...fact(flaw === null ? null : { claimed: 'a valid proof', actual: flaw }, { method: 'checker', from: 1 }),
  };
}
