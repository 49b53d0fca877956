import { findSweep } from '../../methods/choose.js';
import type { Context } from '../../methods/context.js';
import type { Sweep } from '../../methods/method.js';
import { resolveTask } from '../../model/task.js';
import type { SweepRequest } from './request.js';

export interface SweepResult extends Omit<Sweep, 'farthestStates'> {
  method: string;
  seconds: number;
}

export async function sweep(request: SweepRequest, context: Context): Promise<SweepResult> {
  const started = performance.now();
  const { maxDepth, layers } = request;
  const found = await findSweep(resolveTask(request), { maxDepth, layers }, request, context);
  return { ...found, seconds: (performance.now() - started) / 1000 };
}
