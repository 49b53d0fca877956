import { button, fill, h } from '../dom.js';
import { keep, kept } from '../kept.js';
import { grouped } from '../parts.js';

const MAX_FILE_MEGABYTES = 50;

/** Each source's file. It outlasts a change of rules, since the wrong rules are the likeliest fault. */
const files = new Map<string, File>();

interface SourceOptions {
  readonly id: string;
  readonly label: string;
  readonly placeholder: string;
  /** Something has been pasted or chosen, or its file removed. */
  changed(): void;
}

/** What a view reads: typed or pasted text, or else a chosen or dropped file, which leaves the text as it is. */
export class Source {
  readonly element: HTMLElement;
  readonly chooser: HTMLElement;
  readonly #box: HTMLTextAreaElement;
  readonly #chosen = h('p.chosen', { id: 'chosen' });

  constructor(
    private readonly options: SourceOptions,
    signal: AbortSignal,
  ) {
    const { id, label, placeholder, changed } = options;
    this.#box = kept(h('textarea', { id, rows: 7, spellcheck: false, ariaLabel: label, placeholder }));
    this.#box.addEventListener('input', (event) => (event as InputEvent).inputType === 'insertFromPaste' && changed());
    const picker = h('input', { id: 'file', type: 'file', hidden: true });
    picker.onchange = () => {
      this.#choose(picker.files?.[0]);
      picker.value = '';
    };
    // A file dropped beside the box would otherwise replace the page.
    const catchFiles = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') this.#choose(event.dataTransfer.files[0]);
    };
    addEventListener('dragover', catchFiles, { signal });
    addEventListener('drop', catchFiles, { signal });
    this.chooser = button('Choose a file', () => picker.click());
    this.element = h('div.source', {}, this.#box, this.#chosen, picker);
    this.#show();
  }

  get isEmpty(): boolean {
    return !files.has(this.options.id) && !this.#box.value.trim();
  }

  /** A file goes to the engine as bytes, so that the page reads whatever the command does. */
  async read(): Promise<string | Uint8Array> {
    const file = files.get(this.options.id);
    if (!file) return this.#box.value;
    if (file.size > MAX_FILE_MEGABYTES * 2 ** 20)
      throw new Error(`the page takes files of up to ${MAX_FILE_MEGABYTES} MB`);
    return new Uint8Array(await file.arrayBuffer());
  }

  /** Puts an example in an empty box. Beside a text of the user's, it is a file. */
  offer(example: string): void {
    if (this.#box.value.trim()) this.#choose(new File([example], 'example.csv'));
    else {
      this.#box.value = example;
      keep(this.options.id, example);
      this.#choose(undefined);
    }
  }

  #choose(file: File | undefined): void {
    if (file) files.set(this.options.id, file);
    else files.delete(this.options.id);
    this.#show();
    this.options.changed();
  }

  #show(): void {
    const file = files.get(this.options.id);
    this.#box.hidden = !!file;
    this.#chosen.hidden = !file;
    if (!file) return;
    const remove = button('Remove', () => this.#choose(undefined), { id: 'remove' });
    fill(this.#chosen, h('b', {}, file.name), `${grouped(Math.ceil(file.size / 1000))} kB`, remove);
  }
}
