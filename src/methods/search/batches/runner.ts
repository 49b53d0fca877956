import type { ModuleLoader } from '../../wasm/modules.js';
import { spaceOf } from '../space/plan.js';
import { lanesOf, type Plan } from '../space/space.js';
import type { Medium } from '../storage/store.js';
import type { Batch } from './batch.js';
import { Stepper } from './step.js';

/** Enough for two searches that each go both ways. */
const KEPT_STEPPERS = 4;

/** Runs batches on the thread that it is made on. A worker of any kind is one of these. */
export class BatchRunner {
  readonly #steppers = new Map<string, Stepper>();

  constructor(readonly loadModule: ModuleLoader) {}

  async run(batch: Batch, medium: Medium): Promise<Int32Array> {
    const key = JSON.stringify(batch.plan);
    const stepper = this.#steppers.get(key) ?? (await this.#build(batch.plan));
    // A step that throws leaves its scratch dirty, so a stepper is put back only after a success.
    this.#steppers.delete(key);
    const outcomes = stepper.run(batch, medium);
    this.#steppers.set(key, stepper);
    const [oldest] = this.#steppers.keys();
    if (this.#steppers.size > KEPT_STEPPERS) this.#steppers.delete(oldest);
    return outcomes;
  }

  async #build(plan: Plan): Promise<Stepper> {
    const space = spaceOf(plan);
    return new Stepper(await this.loadModule(lanesOf(space)), space);
  }
}
