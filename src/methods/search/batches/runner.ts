import type { ModuleLoader } from '../../wasm/modules.js';
import { type Shift, workShift } from '../arena/shift.js';
import { spaceOf } from '../space/plan.js';
import { kernelOf, type Plan } from '../space/space.js';
import type { Medium } from '../storage/store.js';
import type { Batch } from './batch.js';
import { Updater } from './update.js';

/** Enough for two searches that each go both ways. */
const KEPT_UPDATERS = 4;

/** Runs batches on the thread that it is made on. A worker of any kind is one of these. */
export class BatchRunner {
  readonly #updaters = new Map<string, Updater>();

  constructor(readonly loadModule: ModuleLoader) {}

  /** A shift has no outcomes. */
  async run(batch: Batch | Shift, medium: Medium): Promise<Int32Array> {
    if ('memory' in batch) {
      workShift(await this.loadModule(batch.kernel), batch);
      return new Int32Array(0);
    }
    const key = batch.plan;
    const updater = this.#updaters.get(key) ?? (await this.#build(JSON.parse(key)));
    // An update that throws leaves its scratch dirty, so a updater is put back only after a success.
    this.#updaters.delete(key);
    const outcomes = updater.run(batch, medium);
    this.#updaters.set(key, updater);
    const [oldest] = this.#updaters.keys();
    if (this.#updaters.size > KEPT_UPDATERS) this.#updaters.delete(oldest);
    return outcomes;
  }

  async #build(plan: Plan): Promise<Updater> {
    const space = spaceOf(plan);
    return new Updater(await this.loadModule(kernelOf(space)), space);
  }
}
