// The terms of a quantity, by whichever method suits each size.
import { stateBound } from '../model/rules.js';
import { chooseMethod, findSolution, findSweep } from './choose.js';
import type { Context } from './context.js';
import type { Method, Needs, Series, Solved, Term } from './method.js';
import type { SearchOptions } from './options.js';

/** A few seconds of search. */
const USUAL_STATES = 2n ** 28n;

const isSolved = (of: Series['of']): of is Solved => of === 'moves' || of === 'solutions';

const needsOf = ({ of, exact }: Series): Needs | 'sweep' =>
  isSolved(of) ? { exact, count: of === 'solutions' } : 'sweep';

/** The method for size n, if it can go on from there to the end of the series. */
function serialMethod(series: Series, n: number, options: SearchOptions): Required<Method> | null {
  const method = chooseMethod(series.taskAt(n), needsOf(series), options);
  return n > 0 && method.serial?.includes(series.of) ? (method as Required<Method>) : null;
}

/** Each term as soon as it is known. */
export async function* findTerms(series: Series, options: SearchOptions, context: Context): AsyncGenerator<Term> {
  for (let n = series.first; n <= series.last; n++) {
    const method = serialMethod(series, n, options);
    if (method) {
      for await (const term of method.terms({ ...series, first: n }, options, context))
        yield { ...term, method: method.name };
      return;
    }
    yield await findTerm(series, n, options, context);
    await context.job.pace();
  }
}

async function findTerm(series: Series, n: number, options: SearchOptions, context: Context): Promise<Term> {
  const { of, exact, taskAt } = series;
  if (!isSolved(of)) {
    const sweep = await findSweep(taskAt(n), {}, options, context);
    // The checkpoint that lacked it is gone now.
    if (sweep[of] === null) return findTerm(series, n, options, context);
    return { n, value: sweep[of], status: 'exact', method: sweep.method };
  }
  const { method, solution } = await findSolution(taskAt(n), options, context, { exact, count: of === 'solutions' });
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

/** How far exact terms come within seconds: to `cheap` where they need no search, and never past the series' last. */
export function usualReach(series: Series, options: SearchOptions, cheap: number): number {
  if (series.of === 'moves' && serialMethod(series, 1, options)) return cheap;
  const states = options.method === 'reference' ? USUAL_STATES >> 12n : USUAL_STATES;
  let n = 1;
  while (n < series.last && stateBound(series.taskAt(n + 1).rules) <= states) n++;
  return n;
}
