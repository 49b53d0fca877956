import { checkChoice, checkWhole } from '../../base/checks.js';
import { badInput, pastLimit } from '../../base/errors.js';
import type { Job, Profile } from '../../base/job.js';
import { type Context, METHODS, type Method } from '../../methods/context.js';
import { layersFrom } from '../../methods/reference/layers.js';
import { runSearch } from '../../methods/search/host.js';
import type { SearchOptions } from '../../methods/search/resources.js';
import { type SweepSettings, sweepBySearch } from '../../methods/search/sweeping.js';
import { Tally } from '../../methods/search/tally.js';
import type { PuzzleSpec } from '../../model/spec.js';
import { stateKey } from '../../model/state.js';
import { resolveTask, type Task } from '../../model/task.js';

export interface SweepOptions extends SearchOptions {
  method?: Method;
  /** Stop after this many moves from the start. */
  maxDepth?: number;
  /** Return the size of every layer. */
  layers?: boolean;
}

export interface SweepRequest extends PuzzleSpec, SweepOptions {}

export interface SweepResult {
  states: bigint;
  /** The distance to the farthest state visited. */
  radius: bigint;
  /** The size of the largest layer. */
  width: bigint;
  /** The goal's distance, or null if there is none or the sweep did not reach it. */
  goal: bigint | null;
  seconds: number;
  /** The layers in outline, for a plot. */
  profile: Profile;
  layers?: bigint[];
}

const MAX_REFERENCE_STATES = 2_000_000;

export const sweep = (request: SweepRequest, context: Context): Promise<SweepResult> =>
  sweepTask(resolveTask(request), request, context);

export async function sweepTask(task: Task, options: SweepOptions, { job, platform }: Context): Promise<SweepResult> {
  const started = performance.now();
  const method = checkChoice('method', options.method ?? 'auto', METHODS);
  if (method === 'contraction') throw badInput('contraction finds distances and visits no states: sweep by search');
  const settings: SweepSettings = {
    symmetry: options.symmetry !== false,
    maxDepth:
      options.maxDepth === undefined
        ? Number.POSITIVE_INFINITY
        : checkWhole('the greatest depth', options.maxDepth, 0, Number.MAX_SAFE_INTEGER),
    listsLayers: !!options.layers,
  };
  const { rules, start, goal } = task;
  const identity = { rules, start, goal, sweep: settings };
  const tally =
    method === 'reference'
      ? await sweepByReference(task, settings, job)
      : await runSearch(await platform.searchHost(), identity, options, job, (runtime) =>
          sweepBySearch(task, settings, runtime),
        );
  return {
    states: tally.states,
    radius: BigInt(tally.depth),
    width: tally.width,
    goal: tally.goal === null ? null : BigInt(tally.goal),
    seconds: (performance.now() - started) / 1000,
    profile: tally.profile,
    ...(tally.layers && { layers: tally.layers }),
  };
}

async function sweepByReference({ rules, start, goal }: Task, settings: SweepSettings, job: Job): Promise<Tally> {
  const tally = new Tally(settings.listsLayers);
  for (const layer of layersFrom(rules, start)) {
    tally.add(BigInt(layer.size));
    if (goal && layer.has(stateKey(goal))) tally.goal = tally.depth;
    if (tally.depth >= settings.maxDepth) break;
    if (tally.states > MAX_REFERENCE_STATES) {
      throw pastLimit(`the reference method visits up to ${MAX_REFERENCE_STATES} states: use another method`);
    }
    await job.pace();
  }
  return tally;
}
