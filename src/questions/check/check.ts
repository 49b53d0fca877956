import { readMoveList } from '../../formats/move-list.js';
import { findSolution } from '../../methods/choose.js';
import type { Context } from '../../methods/context.js';
import { formatState } from '../../model/notation.js';
import { isAmong } from '../../model/state.js';
import { type Problem, resolveProblem } from '../../model/task.js';
import { withinLimits } from '../within-limits.js';
import { replayList } from './replay.js';
import type { CheckRequest } from './request.js';

/** What is known of the fewest moves from the start to the goal. */
interface Optimum {
  /** Null unless `status` is `optimal`. */
  optimum: bigint | null;
  status: 'optimal' | 'upper-bound' | 'unreachable' | 'unknown';
  /** With `upper-bound`: the length of the best solution known. */
  upperBound?: bigint;
  /** With `unknown`: the limit that stopped the search. */
  limit?: string;
}

export interface CheckResult extends Optimum {
  legal: boolean;
  /** Every move is legal, and the last state is the goal. */
  solved: boolean;
  /** The number of moves in the list, legal or not. */
  length: number;
  /** The first illegal move's number, from 1, and why it is illegal. */
  firstIllegal: number | null;
  reason: string | null;
  /** The state after the last legal move. */
  state: string;
  /** For a solved list and a known optimum: the moves wasted. 0 means that the list is optimal. */
  excess: bigint | null;
  /** How numbered pegs were counted; null for letters. */
  firstPeg: 0 | 1 | null;
}

export async function check(request: CheckRequest, context: Context): Promise<CheckResult> {
  const problem = resolveProblem(request);
  const list = await readMoveList(request.text, problem, request.firstPeg, context.job);
  const { state, made, reason } = await replayList(problem, list, context.job);
  const legal = made === list.length;
  const solved = legal && isAmong(problem.goals, state);
  const best = await optimumOf(problem, request, context);
  return {
    legal,
    solved,
    length: list.length,
    ...best,
    excess: solved && best.optimum !== null ? BigInt(list.length) - best.optimum : null,
    firstIllegal: legal ? null : made + 1,
    reason,
    state: formatState(problem, state),
    firstPeg: list.firstPeg,
  };
}

async function optimumOf(problem: Problem, request: CheckRequest, context: Context): Promise<Optimum> {
  if (request.optimum === false) return { optimum: null, status: 'unknown' };
  const found = await withinLimits(() => findSolution(problem, request, context));
  if ('limit' in found) return { optimum: null, status: 'unknown', limit: found.limit };
  const { solution } = found.value;
  if (!solution) return { optimum: null, status: 'unreachable' };
  const { status, distance } = solution;
  return status === 'optimal' ? { optimum: distance, status } : { optimum: null, status, upperBound: distance };
}
