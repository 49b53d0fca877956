import type { Engine } from '../../engine/engine.js';
import { engineOutside } from './outside.js';

export * from '../../engine/api.js';

/** The engine runs in a worker, which starts with the first call, and starts more when a search needs them. */
export async function createEngine(): Promise<Engine> {
  // Bundlers find a worker only where it is written out like this.
  return engineOutside({
    slim: () => new Worker(new URL('./engine-worker-slim.js', import.meta.url), { type: 'module' }),
    whole: () => new Worker(new URL('./engine-worker.js', import.meta.url), { type: 'module' }),
  });
}
