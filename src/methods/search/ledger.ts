import { fault } from '../../base/errors.js';
import { pieceCount, type Rules } from '../../model/rules.js';
import type { Store } from './storage/store.js';

/** The store hears of changes only of this size, since it may ask the system what is free. */
const GRAIN_BYTES = 2 ** 20;

/** What a state takes on the heap, with a key or a text for it. */
export const stateBytes = (rules: Rules): number => 600 + 16 * pieceCount(rules);

/** Counts what a search holds outside slabs against its budget. */
export class Ledger {
  #onHeap = 0;
  #untold = 0;

  constructor(
    private readonly store: Store,
    private readonly heapBytes: number,
  ) {}

  /** For typed arrays. Negative bytes are given back. */
  charge(bytes: number): void {
    this.#untold += bytes;
    if (Math.abs(this.#untold) < GRAIN_BYTES) return;
    const told = this.#untold;
    this.#untold = 0;
    this.store.charge(told);
  }

  /** For objects on the JavaScript heap, where V8 would abort rather than throw. */
  chargeHeap(bytes: number, what: string): void {
    this.#onHeap += bytes;
    if (this.#onHeap > this.heapBytes) {
      const megabytes = Math.round(this.heapBytes / 2 ** 20);
      throw fault('memory', `${what} outgrew the ${megabytes} MB that the JavaScript heap allows: take a smaller n`);
    }
    this.charge(bytes);
  }
}
