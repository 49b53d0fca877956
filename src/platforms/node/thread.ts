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

/** An error would lose its class on the way back, so one that is already explained returns as plain data. */
export type Answer = Int32Array | Pick<PegwiseError, 'code' | 'message' | 'field'>;

export default async function run(batch: ThreadBatch | null): Promise<Answer | null> {
  try {
    return batch && (await runner.run(batch, batch.directory ? new FileMedium(batch.directory) : memoryMedium));
  } catch (error) {
    if (error instanceof PegwiseError) return { code: error.code, message: error.message, field: error.field };
    throw error;
  }
}
