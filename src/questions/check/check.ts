import { checkText, checkWhole } from '../../base/checks.js';
import { readMoveList } from '../../formats/move-list.js';
import type { FirstPeg } from '../../formats/written-moves.js';
import { type ChoiceOptions, findSolution } from '../../methods/choose.js';
import type { Context } from '../../methods/context.js';
import { formatState } from '../../model/notation.js';
import type { PuzzleSpec } from '../../model/spec.js';
import { stateKey } from '../../model/state.js';
import { type Problem, resolveProblem } from '../../model/task.js';
import { withinLimits } from '../within-limits.js';
import { replayList } from './replay.js';

export interface CheckRequest extends PuzzleSpec, ChoiceOptions {
  /** The move list, as a file holds it. */
  text: string;
  /** Whether numbered pegs count from 0 or from 1, for a list that does not show it. */
  firstPeg?: 0 | 1;
  /** `false` only replays, where the search for the optimum would take too long. */
  optimum?: boolean;
}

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
  const given = request.firstPeg === undefined ? undefined : checkWhole('the first peg', request.firstPeg, 0, 1);
  const list = await readMoveList(checkText('the move list', request.text), problem, given as FirstPeg, context.job);
  const { state, made, reason } = await replayList(problem, list, context.job);
  const legal = made === list.length;
  const solved = legal && stateKey(state) === stateKey(problem.goal);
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
