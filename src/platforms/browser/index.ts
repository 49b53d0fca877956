import type { Engine } from '../../engine/engine.js';
import { type EngineOptions, readEngineOptions } from '../../engine/engine-options.js';
import { engineOutside } from './outside.js';
import { startWorker } from './start-worker.js';

export * from '../../engine/api.js';

/** The engine runs in a worker, which starts with the first call, and starts more when a search needs them. */
export async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  const { workers } = readEngineOptions(options);
  return engineOutside((edition) => startWorker(edition, workers));
}
