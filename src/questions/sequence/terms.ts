import { checkChoice, checkWhole } from '../../base/checks.js';
import { badInput } from '../../base/errors.js';
import { sum } from '../../base/lists.js';
import type { ChoiceOptions } from '../../methods/choose.js';
import { type Context, METHODS } from '../../methods/context.js';
import { contractionTerms, contracts } from '../../methods/contraction/solver.js';
import { frameStewart } from '../../methods/frame-stewart/numbers.js';
import { solveByFrameStewart } from '../../methods/frame-stewart/transfers.js';
import { MAX_ROWS } from '../../methods/triangle/placements.js';
import { type Rules, stateBound } from '../../model/rules.js';
import { MAX_BALLS, type PuzzleSpec, resolveRules } from '../../model/spec.js';
import { resolveProblem, resolveTask } from '../../model/task.js';
import type { Term } from '../claims/claim.js';

export const QUANTITIES = ['moves', 'solutions', 'radius', 'states'] as const;

/** The fewest moves, the number of optimal solutions, the distance to the farthest state, or the states reached. */
export type Quantity = (typeof QUANTITIES)[number];

/** A puzzle of every size. `from` and `to` are peg letters. */
export interface TermsRequest extends PuzzleSpec, ChoiceOptions {
  /** Default: `moves`. */
  of?: Quantity;
  /** The last n. `n` means the same here. */
  upto?: number;
}

/** All the terms of a sequence are held at once, and together they grow as n². */
export const MAX_TERMS = 20_000;

const USUAL_TERMS = 200;
/** A few seconds of search. */
const USUAL_STATES = 2n ** 28n;

export const quantityOf = ({ of }: TermsRequest): Quantity => checkChoice('quantity', of ?? 'moves', QUANTITIES);

/** Whether the request leaves the engine free to use more than a search. */
export const allowsTheory = ({ method }: ChoiceOptions): boolean =>
  ['auto', 'contraction'].includes(checkChoice('method', method ?? 'auto', METHODS));

/** The rules at size 1, or null for the triangle. */
function boardOf(request: TermsRequest): Rules | null {
  if ([request.from, request.to].some((state) => /[|/]/.test(state ?? ''))) {
    throw badInput('a full state fixes the size: for a sequence, give the start and the goal as peg letters');
  }
  return request.puzzle === 'triangle' ? null : resolveRules(request, 1);
}

function largestSize(request: TermsRequest): number {
  const board = boardOf(request);
  if (board?.kind !== 'balls') return board ? MAX_TERMS : MAX_ROWS;
  return request.puzzle === 'oxford' && !request.heights ? MAX_BALLS : Math.min(sum(board.heights), MAX_BALLS);
}

/** The last n that the request asks for, if it says. */
export function askedSize(request: TermsRequest): number | undefined {
  const [upto, most] = [request.upto ?? request.n, largestSize(request)];
  return upto === undefined ? undefined : checkWhole('upto', upto, 1, most);
}

/** The Frame–Stewart solution's status, where the request is for its length. */
export function frameStewartStatus(request: TermsRequest, { job }: Context): 'optimal' | 'upper-bound' | undefined {
  if (boardOf(request)?.kind !== 'disks' || quantityOf(request) !== 'moves') return undefined;
  return solveByFrameStewart(resolveProblem({ ...request, n: 1 }), job)?.status;
}

function isContracted(request: TermsRequest): boolean {
  const board = boardOf(request);
  return !!board && contracts(board) && allowsTheory(request) && ['moves', 'solutions'].includes(quantityOf(request));
}

/** How far exact terms come within seconds. `cheap` is the answer where no search is needed. */
export function usualSize(request: TermsRequest, context: Context, cheap = USUAL_TERMS): number {
  if (!boardOf(request)) return USUAL_TERMS;
  if (isContracted(request) && quantityOf(request) === 'moves') return cheap;
  if (allowsTheory(request) && frameStewartStatus(request, context) === 'optimal') return cheap;
  const states = request.method === 'reference' ? USUAL_STATES >> 12n : USUAL_STATES;
  let n = 1;
  while (n < largestSize(request) && stateBound(resolveRules(request, n + 1)) <= states) n++;
  return n;
}

/** The terms for n = 1 to `upto`, each as soon as it is known. Unless `exact`, an upper bound may stand for one. */
export async function* termsOf(
  request: TermsRequest,
  upto: number,
  exact: boolean,
  context: Context,
): AsyncGenerator<Term> {
  const of = quantityOf(request);
  if (isContracted(request)) {
    let n = 0;
    const terms = contractionTerms(resolveProblem({ ...request, n: upto }), of as 'moves' | 'solutions', context.job);
    for await (const value of terms) yield { n: ++n, value, status: 'exact', method: 'contraction' };
    return;
  }
  const pegs = boardOf(request)?.pegs as number;
  let term: Term | undefined;
  for (let n = 1; n <= upto; n++) {
    // Once Frame–Stewart is the choice it stays so, and its number needs no state of n disks to be built.
    term =
      term?.method === 'frame-stewart'
        ? { ...term, n, value: frameStewart(n, pegs) }
        : await termAt({ ...request, n }, exact, context);
    yield term;
    await context.job.pace();
  }
}

async function termAt(request: TermsRequest & { n: number }, exact: boolean, context: Context): Promise<Term> {
  const [{ n }, of] = [request, quantityOf(request)];
  if (request.puzzle === 'triangle') {
    if (of === 'radius' || of === 'states') throw badInput(`the triangle has moves and solutions, but no ${of}`);
    const { solveTriangle } = await import('../solve/triangle.js');
    const { distance, solutions, method } = await solveTriangle({ ...request, count: of === 'solutions' }, context.job);
    return { n, value: solutions ?? distance, status: 'exact', method };
  }
  if (of === 'radius' || of === 'states') {
    if (request.method === 'contraction') throw badInput(`contraction gives moves and solutions, but not ${of}`);
    const result = await (await import('../sweep/sweep.js')).sweepTask(resolveTask(request), request, context);
    return { n, value: result[of], status: 'exact', method: request.method === 'reference' ? 'reference' : 'search' };
  }
  const { findSolution } = await import('../../methods/choose.js');
  const needs = { exact, count: of === 'solutions' };
  const { method, solution } = await findSolution(resolveProblem(request), request, context, needs);
  if (of === 'moves') {
    return {
      n,
      value: solution?.distance ?? null,
      status: solution?.status === 'upper-bound' ? 'upper-bound' : 'exact',
      method,
    };
  }
  // Frame–Stewart hands its count to a search.
  const value = solution ? await solution.count() : 0n;
  return { n, value, status: 'exact', method: method === 'frame-stewart' ? 'search' : method };
}
