import { createEngineOn, type Engine } from '../../engine/engine.js';
import { nodePlatform } from './platform.js';

export * from '../../engine/api.js';

/** Threads start only when a search needs them, and do not keep the process alive. */
export async function createEngine(): Promise<Engine> {
  return createEngineOn(nodePlatform());
}
