import { checkWhole } from '../../base/checks.js';
import { badInput, pastLimit, quote } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import { Random } from '../../base/random.js';
import { MAX_PROBLEMS } from '../../formats/problem-set.js';
import { askedMethod, findSolution } from '../../methods/choose.js';
import type { Context } from '../../methods/context.js';
import type { Needs, Solution } from '../../methods/method.js';
import type { SearchOptions } from '../../methods/options.js';
import { createAtlases } from '../../methods/reference/atlases.js';
import { formatState, type Puzzle } from '../../model/notation.js';
import { reversed } from '../../model/rules.js';
import { nameOf } from '../../model/spec.js';
import type { State } from '../../model/state.js';
import { puzzleHolding, resolveTask } from '../../model/task.js';
import { answerWithinLimits } from '../within-limits.js';
import { Census, censusFits } from './all-pairs.js';
import { pairsNear } from './near-pairs.js';
import { checkEnough, type Pair } from './pair.js';
import { drawPairs, type Solver } from './random-pairs.js';
import type { ProblemsRequest } from './request.js';
import { type Shape, shapeOf } from './spread.js';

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

export async function problems(request: ProblemsRequest, context: Context): Promise<ProblemsResult> {
  if (request.from !== undefined && request.to !== undefined) {
    throw badInput('fix the start or the goal of the problems, not both: solve answers a single problem');
  }
  const puzzle = puzzleOf(request);
  if (request.from === undefined) {
    const goal = request.to === undefined ? null : resolveTask(request).goals[0];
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
  for (const [i, label] of balls.entries()) {
    if (!/^[^\s,|/]+$/.test(label)) {
      throw badInput(`${quote(label)} cannot be a label: it must be some text without a space, comma, bar or slash`);
    }
    if (balls.indexOf(label) < i) throw badInput(`ball ${label} appears twice`);
  }
  if ((request.n ?? balls.length) !== balls.length)
    throw badInput(`n is ${request.n}, but ${balls.length} balls are named`);
  const puzzle = puzzleHolding(request, balls);
  if (puzzle.rules.kind !== 'balls') throw badInput(`${nameOf(request)} has disks, and only balls can be named`);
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
  askedMethod({ ...puzzle, start: [], goals: [] }, request);
  const distances = distancesOf(request);
  const count = sampleSizeOf(request, distances.length);
  const random = new Random(request.seed ?? 1);
  const each = async (find: (distance: number | null, i: number) => Promise<Pair[]>): Promise<Pair[]> => {
    const found: Pair[][] = [];
    for (const [i, distance] of distances.entries()) found.push(await find(distance, i));
    return found.flat();
  };

  if (censusFits(rules, goal !== null)) {
    const census = await Census.take(await context.shared(createAtlases).atlas(rules, job), goal, job);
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

function solverFor(puzzle: Puzzle, options: SearchOptions, context: Context): Solver {
  const quiet = { ...context, job: context.job.silent() };
  const solve = async (start: State, goal: State, needs: Needs): Promise<Solution | null> =>
    (await findSolution({ ...puzzle, start, goals: [goal] }, options, quiet, needs)).solution;
  return {
    solve: (start, goal) => solve(start, goal, { exact: true, moves: true }),
    count: async (start, goal) =>
      (await answerWithinLimits((count) => solve(start, goal, { exact: true, count }))).solutions,
  };
}

function distancesOf({ distance }: ProblemsRequest): (number | null)[] {
  if (distance === undefined) return [null];
  const listed = [distance].flat();
  if (listed.length === 0) throw badInput('`distance` lists no distance', 'distance');
  return [...new Set(listed)].sort((a, b) => a - b);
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
