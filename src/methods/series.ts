// The terms of a quantity, by whichever method suits each size.
import { largestWithin } from '../model/rules.js';
import type { Task } from '../model/task.js';
import { type Choice, choose, fallBack, findSolution, findSweep, isLimit, type Wish } from './choose.js';
import type { Context } from './context.js';
import { type Method, type Series, type Solved, type Term, tooManyLayers } from './method.js';
import type { SearchOptions } from './options.js';

/** A few seconds of search. */
const USUAL_STATES = 2n ** 28n;

/** Where terms cost next to nothing. */
const USUAL_TERMS = 200;
/** A tentative method is tried on up to this many terms, for as long as each takes about this long. */
const TRIAL = { terms: 60, seconds: 0.15 };

const isSolved = (of: Series['of']): of is Solved => of === 'moves' || of === 'solutions';

const wishOf = ({ of, exact }: Series): Wish =>
  isSolved(of) ? { solve: { exact, count: of === 'solutions' } } : { sweep: { totalsOnly: of !== 'width' } };

/** The choice for size n, if its method can go on from there to the end of the series. */
function serialChoice(series: Series, n: number, options: SearchOptions): Choice | null {
  const choice = choose(series.taskAt(n), wishOf(series), options);
  return n > 0 && choice.method.serial?.includes(series.of) ? choice : null;
}

/** Each term as soon as it is known. */
export async function* findTerms(series: Series, options: SearchOptions, context: Context): AsyncGenerator<Term> {
  for (let n = series.first; n <= series.last; n++) {
    const choice = serialChoice(series, n, options);
    if (!choice) {
      yield await findTerm(series, n, options, context);
      await context.job.pace();
      continue;
    }
    const method = choice.method as Required<Method>;
    const rivalAt = choice.rival && ((task: Task) => choose(task, wishOf(series), options, method).seconds);
    try {
      for await (const term of method.terms({ ...series, first: n, rivalAt }, options, context)) {
        yield { ...term, method: method.name };
        n++;
      }
    } catch (error) {
      // The rival takes this one term. The method may yet do better at the next size.
      yield await fallBack(error, choice, (next) => findTerm(series, n, options, context, next));
    }
  }
}

async function findTerm(
  series: Series,
  n: number,
  options: SearchOptions,
  context: Context,
  choice?: Choice,
): Promise<Term> {
  const { of, exact, taskAt } = series;
  if (!isSolved(of)) {
    const sweep = await findSweep(taskAt(n), { totalsOnly: of !== 'width' }, options, context, choice);
    if (sweep[of] === null && of === 'width') throw tooManyLayers(n);
    // The checkpoint that lacked it is gone now.
    if (sweep[of] === null) return findTerm(series, n, options, context, choice);
    return { n, value: sweep[of], status: 'exact', method: sweep.method };
  }
  const needs = { exact, count: of === 'solutions' };
  const { method, solution } = await findSolution(taskAt(n), options, context, needs, choice);
  if (of === 'moves') {
    return {
      n,
      value: solution?.distance ?? null,
      status: solution?.status === 'upper-bound' ? 'upper-bound' : 'exact',
      method,
    };
  }
  // Frame–Stewart hands its count to a search.
  return {
    n,
    value: (await solution?.count()) ?? 0n,
    status: 'exact',
    method: method === 'frame-stewart' ? 'search' : method,
  };
}

/**
 * How far exact terms come within seconds. `wanted` is how many the caller could use. Without it, a quantity that may
 * grow doubly exponentially goes no further than a search would.
 */
export async function usualReach(
  series: Series,
  options: SearchOptions,
  context: Context,
  wanted?: number,
): Promise<number> {
  const { of, last, taskAt } = series;
  const isFree = serialChoice(series, 1, options)?.seconds === 0;
  if (isFree && (wanted !== undefined || of === 'moves')) return wanted ?? USUAL_TERMS;
  const states = options.method === 'reference' ? USUAL_STATES >> 12n : USUAL_STATES;
  let n = largestWithin(states, last, (size) => taskAt(size).rules);
  const most = Math.min(last, wanted ?? last, TRIAL.terms);
  const method = n < most ? serialChoice(series, n + 1, options)?.method : undefined;
  if (!method?.tentative || of === 'solutions' || of === 'width') return n;
  try {
    const trial = { ...series, first: 1, last: most, rivalAt: () => TRIAL.seconds };
    for await (const term of (method as Required<Method>).terms(trial, options, context)) n = Math.max(n, term.n);
  } catch (error) {
    if (!isLimit(error)) throw error;
  }
  return n;
}
