import { button, fill, h } from '../dom.js';
import { grouped } from '../parts.js';

/** A slider's value is a float, so a long solution is cut into this many notches. The box reaches every move. */
const NOTCHES = 10_000n;

/** A slider, and a box for the exact number, that go to any move of the solution. */
export class Timeline {
  readonly element: HTMLElement;
  readonly #slider = h('input', {
    type: 'range',
    id: 'slider',
    min: '0',
    value: '0',
    ariaLabel: 'Move of the solution',
  });
  readonly #box = h('input', { id: 'step', inputMode: 'numeric', value: '0' });
  readonly #total = h('span', { id: 'length' });
  #length = 0n;
  #step = 0n;

  constructor(go: (step: bigint, isNeighbour: boolean) => void, refuse: (reason: string) => void) {
    const goTo = (step: bigint): void => {
      if (step < 0n || step > this.#length) return;
      const isNeighbour = (step - this.#step) ** 2n === 1n;
      this.#step = step;
      go(step, isNeighbour);
    };
    this.#slider.oninput = () => goTo((BigInt(this.#slider.value) * this.#length) / this.#notches);
    this.#box.onchange = () => {
      const digits = this.#box.value.replace(/[\s,_]/g, '');
      if (/^\d+$/.test(digits) && BigInt(digits) <= this.#length) goTo(BigInt(digits));
      else refuse(`choose a move from 0 to ${grouped(this.#length)}`);
    };
    this.element = h(
      'div.timeline',
      { hidden: true },
      button('‹', () => goTo(this.#step - 1n), { id: 'back', ariaLabel: 'Previous move' }),
      this.#slider,
      button('›', () => goTo(this.#step + 1n), { id: 'forward', ariaLabel: 'Next move' }),
      h('label', {}, 'Solution, move ', this.#box, this.#total),
    );
  }

  get #notches(): bigint {
    return this.#length < NOTCHES ? this.#length : NOTCHES;
  }

  open(length: bigint): void {
    this.#length = length;
    this.#slider.max = String(this.#notches);
    this.#box.size = grouped(length).length;
    fill(this.#total, ` of ${grouped(length)}`);
    this.element.hidden = false;
  }

  show(step: bigint): void {
    if (this.#length === 0n) return;
    this.#step = step;
    // Rounded up, so that a notch's own move comes back to that notch.
    this.#slider.value = String((step * this.#notches + this.#length - 1n) / this.#length);
    this.#slider.ariaValueText = `move ${grouped(step)}`;
    this.#box.value = grouped(step);
  }
}
