// What each of piscina's threads runs.
import { PegwiseError } from '../../base/errors.js';
import type { Batch } from '../../methods/search/batches/batch.js';
import { FileMedium } from './disk/file-medium.js';
import { memoryMedium } from './memory-medium.js';
import { createRunner } from './runner.js';

export interface ThreadBatch extends Batch {
  /** Where the slabs that are files lie. */
  readonly directory?: string;
}

const runner = createRunner();

/** An error would lose its class on the way back, so a failure that is already explained returns as its message. */
export default async function run(batch: ThreadBatch | null): Promise<Int32Array | string | null> {
  try {
    return batch && (await runner.run(batch, batch.directory ? new FileMedium(batch.directory) : memoryMedium));
  } catch (error) {
    if (error instanceof PegwiseError) return error.message;
    throw error;
  }
}
