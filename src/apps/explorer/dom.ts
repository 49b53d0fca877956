// Elements are only ever built, never parsed, so no text can become markup.
export type Child = Node | string | null | undefined | false;

const present = (children: readonly Child[]): (Node | string)[] => children.filter((child) => !!child) as Node[];

/** `tag` may carry classes, as in `p.note.wide`. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag | `${Tag}.${string}`,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [name, ...classes] = tag.split('.');
  const element = Object.assign(document.createElement(name as Tag), properties);
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

type Attributes = Record<string, string | number>;

export function svg(
  tag: keyof SVGElementTagNameMap,
  attributes: Attributes = {},
  ...children: Child[]
): SVGGraphicsElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag) as SVGGraphicsElement;
  setAttributes(element, attributes);
  element.append(...present(children));
  return element;
}

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

export const fill = (element: Element, ...children: Child[]): void => element.replaceChildren(...present(children));

export const button = (
  label: string,
  onclick: () => unknown,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement => h('button', { type: 'button', onclick, ...properties }, label);

export const field = (label: string, control: HTMLElement): HTMLElement =>
  h('label.field', {}, h('span', {}, label), control);

/** A box for a state, a formula or other text that is no prose. */
export const codeBox = (properties: Partial<HTMLInputElement>): HTMLInputElement =>
  h('input', { spellcheck: false, autocapitalize: 'off', autocomplete: 'off', ...properties });

export const numberBox = (properties: Partial<HTMLInputElement>): HTMLInputElement =>
  h('input', { type: 'number', min: '0', ...properties });

/** Undefined for an empty box. What is no number is left for the engine to refuse. */
export const numberIn = (box: HTMLInputElement): number | undefined =>
  box.value || box.validity.badInput ? box.valueAsNumber : undefined;

/** `choices` has the label of each value. */
export function select(choices: Record<string, string>, properties: Partial<HTMLSelectElement>): HTMLSelectElement {
  const options = Object.entries(choices).map(([value, label]) => h('option', { value }, label));
  return h('select', properties, ...options);
}

/** Hands the user a file. */
export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where the pointer is, in a drawing's own units. */
export const pointIn = (drawing: SVGGraphicsElement, { clientX, clientY }: MouseEvent): Point =>
  new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM()?.inverse());

export function nearest<T extends Point>(points: readonly T[], { x, y }: Point): T {
  const gap = (point: Point): number => Math.hypot(point.x - x, point.y - y);
  return points.reduce((best, point) => (gap(point) < gap(best) ? point : best));
}
