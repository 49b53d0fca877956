// What each of a search's workers runs.
import { expose, transfer } from 'comlink';
import type { Shift } from '../../methods/search/arena/shift.js';
import type { Batch } from '../../methods/search/batches/batch.js';
import { Buffers, type Parcel, type Receipt, runParcel } from './packing.js';
import { createRunner, memoryMedium } from './runner.js';

const runner = createRunner();
const buffers = new Buffers();

const searchWorker = {
  /** Answers once the worker has loaded. */
  greet(): void {},

  /** For slabs that are shared. */
  run: (batch: Batch | Shift): Promise<Int32Array> => runner.run(batch, memoryMedium),

  /** For slabs that are not. */
  async runParcel(parcel: Parcel): Promise<Receipt> {
    const receipt = await runParcel(parcel, runner, buffers);
    return transfer(receipt, [receipt.buffer]);
  },
};

export type SearchWorker = typeof searchWorker;

expose(searchWorker);
