import { badInput } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import { range } from '../../base/lists.js';
import { findSolution, type Needs } from '../../methods/choose.js';
import type { Context } from '../../methods/context.js';
import { formatMove, MAX_PEGS } from '../../model/move.js';
import { formatState } from '../../model/notation.js';
import type { Solution } from '../../model/solution.js';
import { resolveProblem } from '../../model/task.js';
import { checkStep, readStep, type SolveRequest, type SolveResult, wantsList } from './request.js';

export type { SolveRequest, SolveResult };

const MOVE_NAMES = range(MAX_PEGS * MAX_PEGS).map(formatMove);
const BATCH_MOVES = 8192;

export async function solve(request: SolveRequest, context: Context): Promise<SolveResult> {
  if (request.puzzle === 'triangle') return (await import('./triangle.js')).solveTriangle(request, context.job);
  const problem = resolveProblem(request);
  const step = readStep(request);
  const { method, solution } = await findSolution(problem, request, context, needsOf(request));
  const result: SolveResult = {
    distance: solution?.distance ?? null,
    status: solution?.status ?? 'optimal',
    method,
    start: formatState(problem, problem.start),
    goal: formatState(problem, problem.goal),
  };
  if (solution && step) {
    const { move, state } = await solution.step(checkStep(step, solution.distance));
    [result.move, result.state] = [formatMove(move), formatState(problem, state)];
  }
  if (solution && wantsList(request, solution.distance)) {
    result.moves = [];
    for await (const batch of writtenMoves(solution, context.job)) result.moves.push(...batch);
  }
  if (request.count) result.solutions = solution ? await solution.count() : 0n;
  if (request.next) result.next = solution ? (await solution.next()).map(formatMove).sort() : [];
  return result;
}

export async function* moves(request: SolveRequest, context: Context): AsyncGenerator<string[]> {
  if (request.puzzle === 'triangle') {
    yield* (await import('./triangle.js')).triangleMoves(request, context.job);
    return;
  }
  const needs = { exact: needsOf(request).count, moves: true };
  const { solution } = await findSolution(resolveProblem(request), request, context, needs);
  // An empty stream would say that the start is the goal.
  if (!solution) throw badInput('there are no moves to give: the goal cannot be reached from the start');
  yield* writtenMoves(solution, context.job);
}

const needsOf = ({ moves, movesUpTo, step, count, next }: SolveRequest): Needs => ({
  moves: moves || movesUpTo !== undefined || step !== undefined,
  count: count || next,
});

async function* writtenMoves(solution: Solution, job: Job): AsyncGenerator<string[]> {
  for await (const packed of solution.moves()) {
    for (let first = 0; first < packed.length; first += BATCH_MOVES) {
      yield namesOf(packed.subarray(first, first + BATCH_MOVES));
      await job.pace();
    }
  }
}

function namesOf(packed: Uint8Array): string[] {
  const names = new Array<string>(packed.length);
  for (let i = 0; i < packed.length; i++) names[i] = MOVE_NAMES[packed[i]];
  return names;
}
