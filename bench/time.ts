import benny from 'benny';

/** Work that takes this long is timed once. */
const SLOW_SECONDS = 2.5;

/** Other work is run `minSamples` times, or repeated for `maxTime` seconds. */
const SAMPLING = { minSamples: 3, maxTime: 0.5, initCount: 1, delay: 0 };

export interface Timed<T> {
  /** The median of the runs. */
  readonly seconds: number;
  /** Of the last run. */
  readonly result: T;
}

export async function time<T>(work: () => T | Promise<T>): Promise<Timed<T>> {
  const began = performance.now();
  const first = { result: await work(), seconds: (performance.now() - began) / 1000 };
  if (first.seconds > SLOW_SECONDS) return first;
  let started = false;
  let last: PromiseSettledResult<T> | undefined;
  // benny makes one call that it does not wait for, to see what comes back, and it would hang on a rejection.
  const run = async (): Promise<void> => {
    if (started) [last] = await Promise.allSettled([(async () => work())()]);
    started = true;
  };
  const log = console.log;
  console.log = (): void => {};
  try {
    const { results } = await benny.suite(
      '',
      benny.add('', async () => run, SAMPLING),
    );
    if (last?.status !== 'fulfilled') throw last?.reason;
    return { seconds: results[0].details.median, result: last.value };
  } finally {
    console.log = log;
  }
}
