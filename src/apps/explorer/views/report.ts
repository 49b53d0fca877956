import Papa from 'papaparse';
import { button, type Child, download, field, fill, h, select } from '../dom.js';
import { inPageWords } from '../labels.js';
import { badge, counted, grouped } from '../parts.js';

const PAGE_ROWS = 200;
const MAX_CELL_CHARACTERS = 80;

export type Cell = string | number | bigint | null | undefined;

export interface Row {
  readonly verdict: string;
  readonly cells: readonly Cell[];
  /** Why, in words. The fields that it names are as the engine has them. */
  readonly remark: string;
}

export interface Report {
  /** What a row is, such as `problem`. */
  readonly noun: string;
  /** One for each cell. The first is of the row's number. */
  readonly headings: readonly string[];
  readonly rows: readonly Row[];
}

/** A table of verdicts, however long: counted, sifted, shown a page at a time, and saved whole. */
export function reportOf(report: Report): Child[] {
  const { noun, headings, rows } = report;
  const counts = new Map<string, number>();
  for (const { verdict } of rows) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  const body = h('tbody');
  const place = h('span', { id: 'page', role: 'status' });
  const previous = button('‹', () => show(first - PAGE_ROWS), { id: 'previous-page', ariaLabel: 'Previous rows' });
  const next = button('›', () => show(first + PAGE_ROWS), { id: 'next-page', ariaLabel: 'Next rows' });
  const pager = h('span.pair', {}, previous, place, next);
  const verdicts = { '': 'all', ...Object.fromEntries(Array.from(counts.keys(), (verdict) => [verdict, verdict])) };
  const sieve = select(verdicts, { id: 'sieve', onchange: () => show(0) });
  let first = 0;

  function show(from: number): void {
    const sifted = rows.filter(({ verdict }) => !sieve.value || verdict === sieve.value);
    const page = sifted.slice(from, from + PAGE_ROWS);
    first = from;
    fill(body, ...page.map(rowOf));
    fill(place, `${grouped(from + 1)} to ${grouped(from + page.length)} of ${grouped(sifted.length)}`);
    previous.disabled = from === 0;
    next.disabled = from + page.length === sifted.length;
    pager.hidden = sifted.length <= PAGE_ROWS;
  }

  show(0);
  const save = button('Save as CSV', () => download(`${noun}s.csv`, 'text/csv', csvOf(report)), { id: 'save' });
  const head = h('tr', {}, ...inOrder(headings, 'Verdict', 'Remark').map((heading) => h('th', {}, heading)));
  return [
    h(
      'p.legend',
      { id: 'summary' },
      h('b', {}, counted(rows.length, noun)),
      ...Array.from(counts, ([verdict, count]) => badge(verdict, `${grouped(count)} ${verdict}`)),
    ),
    h('div.controls', {}, save, counts.size > 1 && field('Show', sieve), pager),
    h('section.scroller', { tabIndex: 0, ariaLabel: 'Report' }, h('table', {}, h('thead', {}, head), body)),
  ];
}

const inOrder = <T>([number, ...cells]: readonly T[], verdict: T, remark: T): T[] => [
  number,
  verdict,
  ...cells,
  remark,
];

const shortened = (text: string): string =>
  text.length > MAX_CELL_CHARACTERS ? `${text.slice(0, MAX_CELL_CHARACTERS)}…` : text;

function rowOf({ verdict, cells, remark }: Row): HTMLElement {
  const shown = cells.map(
    (cell): Child => (typeof cell === 'string' ? h('code', {}, shortened(cell)) : cell == null ? '–' : grouped(cell)),
  );
  return h('tr', {}, ...inOrder(shown, badge(verdict), inPageWords(remark)).map((cell) => h('td', {}, cell)));
}

function csvOf({ headings, rows }: Report): string {
  const data = rows.map(({ verdict, cells, remark }) =>
    inOrder(cells, verdict, inPageWords(remark)).map((cell) => String(cell ?? '')),
  );
  return Papa.unparse([inOrder(headings, 'Verdict', 'Remark'), ...data], { escapeFormulae: true });
}
