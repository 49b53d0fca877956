import { BatchRunner } from '../../methods/search/batches/runner.js';
import { moduleLoader } from '../../methods/wasm/modules.js';
import { readKernel } from './own-files.js';

export const createRunner = (): BatchRunner => new BatchRunner(moduleLoader(readKernel));
