// The last move list in prose. A list is moves of one family, in brackets, a move a line, or in one sentence. A move that
// prose only mentions is no list, and nor is a picture of the pegs.
import type { Job } from '../../base/job.js';
import { Passed } from '../files/passed-over.js';
import { Entries, type Entry } from './entries.js';
import { GAP, isCells, matchAt, skip, sticky } from './forms.js';
import { LineCounter, lineEnd } from './lines.js';
import { type Reading, WrittenMoves } from './written-moves.js';

/** A list as far as it can be read. */
export interface Extracted {
  readonly moves: WrittenMoves;
  readonly start: number;
  end: number;
  /** False if it breaks off. */
  complete: boolean;
  /** Where each comment or remark inside it starts and ends. */
  readonly remarks: [number, number][];
}

interface Run extends Extracted {
  readonly first?: Entry;
  readonly bracketed: boolean;
  /** How sure it is to be a list: 2 if sure, 1 for one move in brackets or alone on its line, and 0 for a mention. */
  rank: number;
}

const IN_BRACKETS = /[\s,;"']+/y;
const COMMENT = /(?:#|\/\/).*|\/\*.{0,200}?\*\//y;
const OPENING = /\[(?:\s|(?:#|\/\/).*){0,500}/y;
const CUT_OPENING = /\[\s{0,99}[[({][\d\s,"'A-H]{0,40}$/y;
const PICTURE = /\[(?:\s{0,99}\[[\d\s,]{0,999}\]\s{0,99},?){2,8}\s{0,99}\]/y;
const JOINT = sticky(`(?:[ \\t\\xa0,;."']|(?:and|then|next|now|finally|lastly)\\b){0,40}`);
const BULLET = sticky(
  `${GAP}(?:[-•+>](?=\\s)|#{1,6}(?= +(?:step|move) *\\d))?${GAP}(?:(?:first|then|next|now|finally|lastly),? )?`,
);
const LEADS_LINE = sticky(`(?<=(?:^|<answer>|(?:answer|moves?|solution)${GAP}[:=])[ \\t\\xa0•+>#"'-]{0,40})`);
const ENDS_LINE = sticky(`[ \\t"')}]{0,12}(?:$|\\.(?!\\.)|</)`);
const ELLIPSIS = sticky(`[ \\t\\xa0,([-]{0,20}(?:\\.\\.\\.|…|⋮|etc\\b|and so on\\b)`);
/** What may stand between two moves of a list that is not numbered. */
const ASIDE =
  /^\s*[-•(]?\s*(?:(?:new |current )?state\b|(?:peg|rod|tower)?\s*[a-h\d]\s*[:=]|step\s*(?![01]\b)\d|\[[\d\s,[\]]*\]\s*$)/i;
const MOST_LINES_BETWEEN = 30;
const LONGEST_REMARK = 2000;

export async function extractList(
  prose: string,
  reading: Reading,
  job: Job,
): Promise<{ list: Extracted | null; entries: Entries }> {
  // Emphasis becomes spaces, so that every place stays where it is.
  const text = prose.replace(/(?<!\/)\*(?!\/)|\$|(?<!`)`(?!`)/g, ' ');
  const finder = new Finder(text, reading);
  const answer = text.lastIndexOf('<answer>');
  const closing = answer < 0 ? -1 : text.indexOf('</answer>', answer);
  const list =
    (answer >= 0 && (await finder.last(answer, closing < 0 ? text.length : closing, job))) ||
    (await finder.last(0, text.length, job));
  return { list, entries: finder.entries };
}

export function remarksOf({ remarks }: Extracted, text: string): Passed {
  const [lines, passed] = [new LineCounter(text), new Passed()];
  for (const [start, end] of remarks) passed.add(lines.lineAt(start), text.slice(start, end));
  return passed;
}

class Finder {
  readonly entries: Entries;
  /** The last fence that was counted, and whether the text after it is code. */
  private fence = { at: -3, open: false };

  constructor(
    private readonly text: string,
    private readonly reading: Reading,
  ) {
    this.entries = new Entries(text, reading);
  }

  async last(start: number, end: number, job: Job): Promise<Run | null> {
    let best: Run | null = null;
    /** Where the moves end that stand after the break in the best list. */
    let tail = 0;
    let steps = 0;
    for (let [at, stretchEnd] = [start, start]; at < end; ) {
      if (at >= stretchEnd) [at, stretchEnd] = this.entries.nextStretch(at);
      if (at >= end) break;
      if (++steps % 64 === 0 && job.due) await job.pace();
      const picture = this.pictureEnd(at);
      const started = picture > at ? null : this.runAt(at, job);
      const run = started && (await started);
      at = run ? Math.max(run.end, at + 1) : Math.max(picture, this.entries.nextWord(at));
      if (!run) continue;
      if (best && !best.complete && this.goesOn(best, tail, run)) tail = run.end;
      else if (run.rank >= (best?.rank ?? 1) && !(best && isQuotation(this.text, run, best)))
        [best, tail] = [run, run.end];
    }
    return best;
  }

  /** Whether a run is only the rest of a list that broke off. */
  private goesOn(broken: Run, from: number, { first, start, bracketed }: Run): boolean {
    if (!first || bracketed || first.family !== broken.first?.family) return false;
    if (first.number !== undefined) return first.number > 1;
    return start - from < LONGEST_REMARK && !/:\s*$|```/m.test(this.text.slice(from, start));
  }

  /** `[[3, 2], [1], []]` has each disk once. */
  private pictureEnd(at: number): number {
    const picture = this.text[at] === '[' && matchAt(PICTURE, this.text, at)?.[0];
    if (!picture || picture.split('[').length - 2 !== this.reading.task.rules.pegs) return at;
    const disks = picture.match(/\d+/g) ?? [];
    return new Set(disks).size === disks.length || /\[\s*\d*\s*\]/.test(picture) ? at + picture.length : at;
  }

  private runAt(start: number, job: Job): Promise<Run> | Run | null {
    const { text, entries } = this;
    const open = (bracketed: boolean, first?: Entry): Run => ({
      bracketed,
      moves: new WrittenMoves(this.reading),
      start,
      end: start,
      complete: false,
      remarks: [],
      first,
      rank: 2,
    });
    const entry = entries.at(start);
    if (entry && isCells(entry.family) && !matchAt(LEADS_LINE, text, start)) return null;
    if (entry) return entries.standsOut(entry) ? this.readLines(open(false, entry), entry, job) : null;
    if (text[start] !== '[') return null;
    const inner = skip(IN_BRACKETS, text, skip(OPENING, text, start));
    const first = entries.at(inner);
    // `[13]` is a citation.
    if (
      first &&
      entries.standsOut(first) &&
      !isCells(first.family) &&
      (first.family !== '13' || text[first.end] !== ']')
    )
      return this.readBrackets(open(true, first), first, job);
    return matchAt(CUT_OPENING, text, start) && { ...open(true), end: text.length };
  }

  private async readBrackets(run: Run, { family }: Entry, job: Job): Promise<Run> {
    const { text, entries } = this;
    for (let at = run.start + 1; ; ) {
      at = skip(IN_BRACKETS, text, at);
      if (text[at] === ']') {
        const rank = run.moves.length > 1 || matchAt(LEADS_LINE, text, run.start) ? 2 : 1;
        return Object.assign(run, { end: at + 1, complete: true, rank });
      }
      const entry = entries.at(at, family);
      if (entry) {
        if (run.moves.add(entry)) return Object.assign(run, { rank: run.moves.length > 0 ? 2 : 0 });
        at = run.end = entry.end;
      } else {
        const end = skip(COMMENT, text, at);
        if (end === at) return run;
        run.remarks.push([at, end]);
        at = end;
      }
      if (run.moves.length % 1024 === 0) await job.pace();
    }
  }

  private async readLines(run: Run, first: Entry, job: Job): Promise<Run> {
    const { text, entries } = this;
    const leads = matchAt(LEADS_LINE, text, run.start) !== null;
    let [entry, start]: [Entry | null, number] = [first, run.start];
    run.complete = true;
    while (entry) {
      const last: Entry = entry;
      const wrong = run.moves.add(last);
      if (wrong && last === first) return Object.assign(run, { end: last.end, rank: 0 });
      if (wrong) run.complete = false;
      if (wrong) break;
      run.end = last.end;
      const joined = skip(JOINT, text, last.end);
      if (matchAt(ELLIPSIS, text, last.end)) run.complete = false;
      entry = run.complete ? entries.at(joined, last.family) : null;
      if (entry) start = joined;
      else if (run.complete && (leads || /[\r\n]/.test(text[joined] ?? '\n')))
        [entry, start] = this.nextLine(run, last, start, joined);
      if (run.moves.length % 1024 === 0) await job.pace();
    }
    const ends = matchAt(ENDS_LINE, text, run.end) !== null;
    const lone = leads && (ends || first.number !== undefined || !run.complete) && first.family !== '13';
    run.rank = run.moves.length > 1 ? 2 * Number(leads || ends) : Number(lone);
    return run;
  }

  /** The move that carries the list on, on a later line, and where it starts. Marks a list that breaks off instead. */
  private nextLine(run: Run, last: Entry, lastStart: number, from: number): [Entry | null, number] {
    const { text, entries } = this;
    const stop = (complete: boolean): [null, number] => {
      run.complete = complete;
      return [null, 0];
    };
    const numbered = last.number !== undefined;
    let end = lineEnd(text, from);
    const remarks: [number, number][] = end > from ? [[from, end]] : [];
    const unmarked = end > from && !numbered && !/[(#/]/.test(text[from]);
    if (unmarked && entries.within(from, Math.min(end, from + LONGEST_REMARK), last.family)) return stop(false);
    const opening = /^[a-z]{3,}/i.exec(text.slice(lastStart, lastStart + 20))?.[0];
    let between = 0;
    while (end < text.length && between < MOST_LINES_BETWEEN) {
      const start = skip(/\s*/y, text, end);
      const at = skip(BULLET, text, start);
      const entry = entries.at(at, last.family);
      if (entry) {
        const step = (entry.number ?? Number.NaN) - (last.number ?? Number.NaN);
        if (step < 0 || (between > 0 && numbered && step !== 1)) return stop(!(step > 1));
        run.remarks.push(...remarks);
        return [entry, at];
      }
      end = lineEnd(text, at);
      const line = text.slice(at, Math.min(end, at + LONGEST_REMARK));
      if (between === 0 && line) {
        const cut = end === text.length && shapeOf(text.slice(lastStart, last.end)).startsWith(shapeOf(line));
        const unread = opening && !numbered && line.startsWith(`${opening} `) && !line.trimEnd().endsWith(':');
        if (cut || unread || matchAt(ELLIPSIS, text, start)) return stop(false);
      }
      if (line.startsWith('```')) break;
      if (!ASIDE.test(line) && !(/^(?:#|\/\/|;)/.test(line) && this.inCode(at))) {
        if (!numbered) break;
        between++;
      }
      remarks.push([start, end]);
      if (remarks.length > 10 * MOST_LINES_BETWEEN) break;
    }
    return stop(true);
  }

  /** Between fences `#` starts a comment. Elsewhere it starts a heading, which ends a list. */
  private inCode(place: number): boolean {
    if (place < this.fence.at) this.fence = { at: -3, open: false };
    for (;;) {
      const at = this.text.slice(0, place).indexOf('```', this.fence.at + 3);
      if (at < 0) return this.fence.open;
      this.fence = { at, open: !this.fence.open };
    }
  }
}

/** An explanation after a list in brackets may go through some of its moves again. */
const isQuotation = (text: string, run: Run, list: Run): boolean =>
  list.bracketed &&
  !run.bracketed &&
  (run.complete || !matchAt(ENDS_LINE, text, run.end)) &&
  run.moves.isPartOf(list.moves);

/** A line with its numbers and its pegs' letters made alike. */
const shapeOf = (line: string): string => line.replace(/\d+/g, '0').replace(/[A-H]/g, 'A').replace(/\s+/g, ' ');
