import { BatchRunner } from '../../methods/search/batches/runner.js';
import { mediumWith } from '../../methods/search/storage/store.js';
import { moduleLoader } from '../../methods/wasm/modules.js';
import { readKernel } from './read-kernel.js';

export const createRunner = (): BatchRunner => new BatchRunner(moduleLoader(readKernel));

export const memoryMedium = mediumWith((target, source) => target.set(source));
