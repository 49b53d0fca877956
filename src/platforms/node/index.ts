import { createEngineOn, type Engine } from '../../engine/engine.js';
import { type EngineOptions, readEngineOptions } from '../../engine/engine-options.js';
import { nodePlatform } from './platform.js';

export * from '../../engine/api.js';

/** Threads start only when a search needs them, and do not keep the process alive. */
export async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  readEngineOptions(options);
  return createEngineOn(nodePlatform());
}
