import { badInput } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import type { Term } from '../../methods/method.js';
import type { PuzzleSpec } from '../../model/spec.js';
import type { Proof } from '../proofs/prover.js';
import { towerTaskOf } from '../proofs/tower-task.js';
import type { Evidence, Finding } from './claim.js';
import { noteTerm } from './evidence.js';
import type { Statement } from './statement.js';

/** The true sequence. */
export interface Truth {
  /** Exact, for n = 1 to `upto`. */
  terms(upto: number): AsyncIterable<Term>;
  /** The term with no pieces. Default: 0. */
  readonly zeroth?: bigint;
  /** Given where the terms are this puzzle's minima and a certificate may speak for them. */
  readonly provable?: PuzzleSpec;
}

/** The most terms that are compared for the sake of a proof. */
const MAX_AGREEMENTS = 5000;

export async function proofFor(spec: PuzzleSpec, job: Job): Promise<Proof | null> {
  const task = towerTaskOf(spec);
  return task && (await import('../proofs/prover.js')).prove(task, job);
}

/** Compares up to `upto`. Then, if both sides are linear-recurrent, as much further as a proof for every n takes. */
export async function decide(statement: Statement, truth: Truth, upto: number, job: Job): Promise<Finding> {
  const { finding, run } = await compare(statement, truth, upto, job);
  if (finding.verdict === 'refuted' || !statement.agreements || !truth.provable) return finding;
  const proof = await proofFor(truth.provable, job);
  if (!proof) return finding;
  const needed = statement.agreements(proof.recurrence.validFrom);
  const further = Math.max(upto, statement.lastSpecial) + needed - run;
  const isEnough = run >= needed && upto >= statement.lastSpecial;
  if (!isEnough && further - upto > MAX_AGREEMENTS) return finding;
  const last = isEnough ? { finding, run } : await compare(statement, truth, further, job);
  if (last.finding.verdict === 'refuted' || last.run < needed) return last.finding;
  const { evidence } = last.finding;
  return {
    ...last.finding,
    verdict: 'proved',
    evidence: [...evidence, { method: 'certificate', from: evidence[0].from }],
  };
}

/** `run` counts the agreements in a row at the end, after the statement's special cases. */
async function compare(
  statement: Statement,
  { terms, zeroth = 0n }: Truth,
  upto: number,
  job: Job,
): Promise<{ finding: Finding; run: number }> {
  const earlier: (bigint | null)[] = [];
  const evidence: Evidence[] = [];
  let run = 0;
  async function* withZeroth(): AsyncGenerator<Term> {
    yield { n: 0, value: zeroth, status: 'exact', method: 'rules' };
    yield* terms(upto);
  }
  for await (const term of withZeroth()) {
    const { n, value } = term;
    const claimed = statement.predict(n, earlier);
    earlier.push(value);
    run = claimed && n > statement.lastSpecial ? run + 1 : 0;
    await job.pace();
    if (!claimed) continue;
    if (n > 0) noteTerm(evidence, term);
    // The OEIS writes −1 where there is no solution.
    if (claimed.integer === (value ?? -1n)) continue;
    const counterexample = { n, claimed: `${claimed}`, actual: `${value ?? 'unreachable'}` };
    return { finding: { verdict: 'refuted', upTo: n, counterexample, evidence }, run };
  }
  const upTo = evidence.at(-1)?.to;
  if (upTo === undefined) throw badInput(`it says nothing about any n up to ${upto}: go further with \`upto\``);
  return { finding: { verdict: 'checked', upTo, counterexample: null, evidence }, run };
}
