import { checkText, checkWhole } from '../../base/checks.js';
import { badInput, pastLimit, quote } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import { Random } from '../../base/random.js';
import { MAX_PROBLEMS } from '../../formats/problem-set.js';
import { type ChoiceOptions, checkMethod, findSolution, type Needs } from '../../methods/choose.js';
import type { Context } from '../../methods/context.js';
import { createTables } from '../../methods/reference/atlases.js';
import { formatState, type Puzzle } from '../../model/notation.js';
import { reversed } from '../../model/rules.js';
import type { Solution } from '../../model/solution.js';
import type { PuzzleSpec } from '../../model/spec.js';
import type { State } from '../../model/state.js';
import { puzzleHolding, resolveTask } from '../../model/task.js';
import { answerWithinLimits } from '../within-limits.js';
import { Census, censusFits } from './all-pairs.js';
import { pairsNear } from './near-pairs.js';
import { checkEnough, type Pair } from './pair.js';
import { drawPairs, type Solver } from './random-pairs.js';
import { type Shape, shapeOf } from './spread.js';

/** `from` fixes the start of every problem, or `to` the goal. */
export interface ProblemsRequest extends PuzzleSpec, ChoiceOptions {
  /** The fewest moves, or several such. Default: any but 0. */
  distance?: number | readonly number[];
  /** Draw this many at each distance, no two the same up to recolouring. Default: list them all. */
  sample?: number;
  /** Default: 1. */
  seed?: number;
  /** List only one of the problems that are the same up to recolouring. */
  distinct?: boolean;
  /** What to call the balls. Default: 1, 2, 3 and so on. */
  balls?: readonly string[];
}

export interface ListedProblem {
  start: string;
  goal: string;
  distance: bigint;
  /** The number of optimal solutions; null where counting them is past a limit. */
  solutions: bigint | null;
  startShape: Shape;
  goalShape: Shape;
}

export interface ProblemsResult {
  problems: ListedProblem[];
}

const MAX_DISTANCES = 10_000;

export async function problems(request: ProblemsRequest, context: Context): Promise<ProblemsResult> {
  if (request.from !== undefined && request.to !== undefined) {
    throw badInput('fix the start or the goal of the problems, not both: solve answers a single problem');
  }
  const puzzle = puzzleOf(request);
  if (request.from === undefined) {
    const goal = request.to === undefined ? null : resolveTask(request).goal;
    return written(puzzle, await pairsTo(puzzle, goal, request, context), false, context.job);
  }
  // The problems from one start are those to one goal, when the puzzle runs backwards.
  const backwards = { ...puzzle, rules: reversed(puzzle.rules) };
  return written(puzzle, await pairsTo(backwards, resolveTask(request).start, request, context), true, context.job);
}

function puzzleOf(request: ProblemsRequest): Puzzle {
  const { balls, from, to } = request;
  if (balls === undefined) return resolveTask(request);
  if (from !== undefined || to !== undefined) throw badInput('a fixed start or goal names the balls already');
  if (!Array.isArray(balls)) throw badInput(`the balls must be a list of labels, not ${quote(balls)}`);
  for (const [i, label] of balls.entries()) {
    if (!/^[^\s,|/]+$/.test(checkText('a label', label))) {
      throw badInput(`${quote(label)} cannot be a label: it must be some text without a space, comma, bar or slash`);
    }
    if (balls.indexOf(label) < i) throw badInput(`ball ${label} appears twice`);
  }
  if ((request.n ?? balls.length) !== balls.length)
    throw badInput(`n is ${request.n}, but ${balls.length} balls are named`);
  const puzzle = puzzleHolding(request, balls);
  if (puzzle.rules.kind !== 'balls') throw badInput(`${request.puzzle} has disks, and only balls can be named`);
  return puzzle;
}

async function pairsTo(
  puzzle: Puzzle,
  goal: State | null,
  request: ProblemsRequest,
  context: Context,
): Promise<Pair[]> {
  const { rules } = puzzle;
  const { job } = context;
  checkMethod(request, rules);
  const distances = distancesOf(request);
  const count = sampleSizeOf(request, distances.length);
  const random = new Random(checkWhole('the seed', request.seed ?? 1, 0, 2 ** 32 - 1));
  const each = async (find: (distance: number | null, i: number) => Promise<Pair[]>): Promise<Pair[]> => {
    const found: Pair[][] = [];
    for (const [i, distance] of distances.entries()) found.push(await find(distance, i));
    return found.flat();
  };

  if (censusFits(rules, goal !== null)) {
    const census = await Census.take(await context.shared(createTables).table(rules, job), goal, job);
    if (count === null) return census.list(distances, request.distinct === true);
    return each((distance) => census.sample(distance, count, random));
  }
  const near = goal && distances[0] !== null && (await pairsNear(rules, goal, distances as number[], job));
  if (near) {
    if (count === null) return near.flat();
    return each(async (distance, i) => {
      checkEnough(count, near[i].length, distance);
      return random.distinct(count, near[i].length).map((drawn) => near[i][drawn]);
    });
  }
  if (count === null) throw pastLimit('the puzzle is too large to list all such problems: ask for a sample');
  const solver = solverFor(puzzle, request, context);
  return each((distance) => drawPairs({ rules, goal, solver, random, job }, distance, count));
}

function solverFor(puzzle: Puzzle, options: ChoiceOptions, context: Context): Solver {
  const quiet = { ...context, job: context.job.silent() };
  const solve = async (start: State, goal: State, needs: Needs): Promise<Solution | null> =>
    (await findSolution({ ...puzzle, start, goal }, options, quiet, needs)).solution;
  return {
    solve: (start, goal) => solve(start, goal, { exact: true, moves: true }),
    count: async (start, goal) =>
      (await answerWithinLimits((count) => solve(start, goal, { exact: true, count }))).solutions,
  };
}

function distancesOf({ distance }: ProblemsRequest): (number | null)[] {
  if (distance === undefined) return [null];
  const listed = [distance].flat();
  checkWhole('the number of distances', listed.length, 1, MAX_DISTANCES);
  return [...new Set(listed.map((each) => checkWhole('a distance', each, 0, Number.MAX_SAFE_INTEGER)))].sort(
    (a, b) => a - b,
  );
}

function sampleSizeOf({ sample, seed }: ProblemsRequest, distances: number): number | null {
  if (sample !== undefined) return checkWhole('the sample', sample, 1, Math.floor(MAX_PROBLEMS / distances));
  if (seed !== undefined) throw badInput('a seed is for a sample: give its size as well');
  return null;
}

async function written(puzzle: Puzzle, pairs: readonly Pair[], swap: boolean, job: Job): Promise<ProblemsResult> {
  const listed: ListedProblem[] = [];
  for (const { distance, solutions, ...ends } of pairs) {
    const [start, goal] = swap ? [ends.goal, ends.start] : [ends.start, ends.goal];
    listed.push({
      start: formatState(puzzle, start),
      goal: formatState(puzzle, goal),
      distance,
      solutions,
      startShape: shapeOf(start),
      goalShape: shapeOf(goal),
    });
    if (job.due) await job.pace();
  }
  return { problems: listed };
}
