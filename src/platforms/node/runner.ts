import { readFileSync } from 'node:fs';
import { BatchRunner } from '../../methods/search/batches/runner.js';
import { moduleLoader } from '../../methods/wasm/modules.js';

export const createRunner = (): BatchRunner => new BatchRunner(moduleLoader(readFileSync));
