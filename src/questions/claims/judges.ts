import { readFormula } from '../../math/formula/read.js';
import type { PuzzleSpec } from '../../model/spec.js';
import type { Claim, Finding, Lab } from './claim.js';
import { decide, type Truth } from './decide.js';
import { formulaStatement, listStatement, type Statement } from './statement.js';

/** How far a method goes by default, and how far `--upto` takes it unless the caller insists on a search. */
export type Reach = readonly [usual: number, most: number];

export const reachOf = ({ upto, prefersSearch }: Lab, [usual, most]: Reach): number =>
  upto === undefined ? usual : Math.min(upto, prefersSearch ? upto : most);

/** A puzzle that claims are about, and how far each way to its minima goes. */
export interface Subject {
  readonly spec: PuzzleSpec;
  /** By contraction, or by placing the triangle. */
  readonly direct?: Reach;
  readonly search?: Reach;
}

/** The reach of contraction. */
export const ANY_SIZE: Reach = [200, Infinity];

/** Decides by the direct method, with a proof where there is one. A search, which shares nothing with it, must agree. */
export async function judgeMinima(
  lab: Lab,
  { spec, direct, search }: Subject,
  statement: Statement,
  last = Infinity,
): Promise<Finding> {
  const by = (method: 'any' | 'search', upto: number): Promise<Finding> => {
    const truth: Truth = {
      terms: (n) => lab.minima(spec, n, method),
      zeroth: async () => 0n,
      reach: ((method === 'any' ? direct : search) as Reach)[0],
      ...(method === 'any' && { provable: spec }),
    };
    return decide(statement, truth, Math.min(upto, last), lab.job);
  };
  if (search && (!direct || lab.prefersSearch)) return by('search', reachOf(lab, search));
  const finding = await by('any', last < Infinity ? last : reachOf(lab, direct as Reach));
  if (!search) return finding;
  const second = await by('search', Math.min(reachOf(lab, search), finding.counterexample?.n ?? Infinity));
  const evidence = [...second.evidence, ...finding.evidence];
  return { ...(second.counterexample ? second : finding), evidence };
}

export const judgeFormula = async (lab: Lab, subject: Subject, text: string): Promise<Finding> =>
  judgeMinima(lab, subject, formulaStatement((await readFormula(text, lab.job)).claim));

/** A printed table is a finite fact: it is proved once every entry has been compared. */
export async function judgeTable(
  lab: Lab,
  subject: Subject,
  offset: number,
  terms: readonly bigint[],
): Promise<Finding> {
  const statement = listStatement({ offset, terms });
  const finding = await judgeMinima(lab, subject, statement, statement.lastSpecial);
  const isComplete = finding.verdict === 'checked' && finding.upTo === statement.lastSpecial;
  return isComplete ? { ...finding, verdict: 'proved' } : finding;
}

/** A claim that is a formula in the language of `verify --formula`. A correction is judged too before it is offered. */
export function formulaClaim(id: string, subject: Subject, formula: string, correction?: string): Claim {
  return {
    id,
    statement: formula,
    async judge(lab) {
      const finding = await judgeFormula(lab, subject, formula);
      if (finding.verdict !== 'refuted' || !correction) return finding;
      const { verdict, upTo } = await judgeFormula(lab, subject, correction);
      if (verdict === 'refuted') return finding;
      return { ...finding, correction: `${correction} (${verdict === 'proved' ? verdict : `checked to ${upTo}`})` };
    },
  };
}
