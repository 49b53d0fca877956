import { badInput, quote } from '../base/errors.js';
import { readSearchOptions } from '../methods/search/resources.js';
import type { AuditRequest } from '../questions/audit/audit.js';
import type { CheckRequest } from '../questions/check/check.js';
import type { DeriveRequest } from '../questions/derive/derive.js';
import type { GraphRequest } from '../questions/graph/graph.js';
import type { ProblemsRequest } from '../questions/problems/problems.js';
import type { SequenceRequest } from '../questions/sequence/sequence.js';
import type { SolveRequest } from '../questions/solve/solve.js';
import type { SweepRequest } from '../questions/sweep/sweep.js';
import type { VerifyRequest } from '../questions/verify/verify.js';

type AboutStates = SweepRequest | SolveRequest | CheckRequest | GraphRequest | ProblemsRequest | AuditRequest;
type AboutTerms = SequenceRequest | DeriveRequest | VerifyRequest;
type FieldOf<Request> = Request extends unknown ? keyof Request : never;

/** Those of every method, so that one object can serve several calls. The type keeps the list complete. */
const FIELDS: Record<FieldOf<AboutStates | AboutTerms>, true> = {
  ...{ puzzle: true, n: true, pegs: true, colours: true, colors: true, graph: true, heights: true },
  ...{ from: true, to: true },
  ...{ method: true, threads: true, symmetry: true, memory: true, workDir: true, cluster: true },
  ...{ maxDepth: true, layers: true },
  ...{ moves: true, movesUpTo: true, count: true, next: true, step: true },
  ...{ text: true, firstPeg: true, optimum: true },
  ...{ properties: true, effort: true, witnesses: true, export: true, drawing: true },
  ...{ distance: true, sample: true, seed: true, distinct: true, balls: true },
  ...{ of: true, upto: true, exact: true, ids: true, formula: true, terms: true, certificate: true },
};

const ADVICE = new Map([
  ['start', 'the start is "from"'],
  ['goal', 'the goal is "to"'],
  ['signal', 'it goes in the second argument'],
  ['onProgress', 'it goes in the second argument'],
]);

/** What every method checks first. To ignore a misspelt field would be to answer another question. */
export function checkRequest(request: unknown): void {
  if (typeof request !== 'object' || !request) throw badInput(`a request must be an object, not ${quote(request)}`);
  const unknown = Object.keys(request).find((field) => !Object.hasOwn(FIELDS, field));
  if (unknown !== undefined) {
    throw badInput(`a request has no field ${quote(unknown)}${ADVICE.has(unknown) ? `: ${ADVICE.get(unknown)}` : ''}`);
  }
  // A bad option is refused even where this question happens to need no search.
  readSearchOptions(request);
}
