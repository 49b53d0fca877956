// The small parts that the views share.
import { type Child, fill, h } from './dom.js';

export const grouped = (count: bigint | number): string => count.toLocaleString('en');

export const counted = (count: bigint | number, noun: string): string =>
  `${grouped(count)} ${noun}${Number(count) === 1 ? '' : 's'}`;

/** A count of states, where only its size matters once it is vast. */
export const statesIn = (count: bigint): string =>
  count < 10n ** 24n ? counted(count, 'legal state') : `at least 10^${String(count).length - 1} legal states`;

/** A figure with its name beneath. */
export class Figure {
  readonly element: HTMLElement;
  readonly #value = h('strong', {}, '–');

  constructor(name: string, id: string) {
    this.#value.id = id;
    this.element = h('div.figure', {}, this.#value, h('span', {}, name));
  }

  show(value: string | bigint | number): void {
    const text = typeof value === 'string' ? value : grouped(value);
    this.#value.classList.toggle('long', text.length > 13);
    // A long count may break after a comma.
    fill(this.#value, ...text.split(/(?<=,)/).flatMap((group) => [group, h('wbr')]));
  }
}

/** One line that says what has just happened, or what went wrong. */
export class Notice {
  readonly element = h('p.notice', { role: 'status' });

  say(text: string, tone: 'plain' | 'good' | 'bad' = 'plain'): void {
    this.element.dataset.tone = tone;
    this.element.textContent = text;
  }

  /** A cancelled call is no fault. */
  readonly complain = (error: Error): void => {
    if (error.name !== 'AbortError') this.say(sentence(error.message), 'bad');
  };
}

export const sentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? '' : '.'}`;

const SIGNS = { good: '✓', open: '?', bad: '✗' } as const;
const TONES: Record<string, keyof typeof SIGNS> = {
  proved: 'good',
  ok: 'good',
  checked: 'open',
  guessed: 'open',
  undecided: 'open',
};

/** A verdict as a word, a sign and a colour. */
export function badge(verdict: string, label = verdict): HTMLElement {
  const tone = TONES[verdict] ?? 'bad';
  return h(`span.badge.${tone}`, {}, `${SIGNS[tone]} ${label}`);
}

/** Sets a formula's powers as superscripts. */
export function typeset(formula: string): Child[] {
  return formula
    .replaceAll('*', '·')
    .replace(/(?<!\p{L}{2})-/gu, '−')
    .replace(/sqrt\((\d+)\)/g, '√$1')
    .split(/\^(\w+|\([^()]*\))/)
    .map((part, i) => (i % 2 ? h('sup', {}, part.replace(/^\(|\)$/g, '')) : part));
}

/** Each call cancels the one before, and all end with `outer`. */
export function takeTurns(outer: AbortSignal): () => AbortSignal {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return AbortSignal.any([outer, controller.signal]);
  };
}
