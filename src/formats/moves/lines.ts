import { fault, quote } from '../../base/errors.js';
import { skip } from './forms.js';

const REST_OF_LINE = /[^\r\n]*/y;

export const lineEnd = (text: string, at: number): number => skip(REST_OF_LINE, text, at);

/** Numbers the lines of a text. It goes on from the last place asked about, so places in order cost one pass. */
export class LineCounter {
  private at = 0;
  private line = 1;

  constructor(private readonly text: string) {}

  lineAt(place: number): number {
    const { text } = this;
    if (place < this.at) [this.at, this.line] = [0, 1];
    for (; this.at < place; this.at++) {
      const code = text.charCodeAt(this.at);
      if (code === 10 || (code === 13 && text.charCodeAt(this.at + 1) !== 10)) this.line++;
    }
    return this.line;
  }

  unreadable(at: number, why: string): Error {
    const [rest] = this.text.slice(at, at + 100).split(/[\r\n]/);
    return fault('unreadable', `cannot read ${quote(rest.trimEnd())} on line ${this.lineAt(at)}: ${why}`, 'text');
  }
}
