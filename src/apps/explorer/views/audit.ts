import type { AuditedProblem, Progress } from 'pegwise';
import { button, fill, h } from '../dom.js';
import { badge, counted, grouped, Notice, takeTurns } from '../parts.js';
import { PRESETS } from '../presets.js';
import { rulesOf, type ViewContext } from '../view.js';

const HEADINGS = ['Row', 'Verdict', 'Claimed', 'Fewest', 'Start', 'Goal', 'Solutions', 'Remark'];
const MAX_SHOWN_ROWS = 200;
const MAX_CELL_CHARACTERS = 80;
const MAX_FILE_MEGABYTES = 50;
/** A text box with more than this in it makes the page slow. */
const MAX_BOX_CHARACTERS = 100_000;
const EXAMPLE = { rows: 6, largestSize: 4 };

/** The set outlasts a change of puzzle, since the wrong rules are the likeliest fault. */
let kept = '';

export function auditView({ engine, spec, signal }: ViewContext): HTMLElement {
  const notice = new Notice();
  const report = h('div', { id: 'report' });
  const nextAudit = takeTurns(signal);
  const box = h('textarea', {
    id: 'problems',
    rows: 7,
    spellcheck: false,
    ariaLabel: 'Problem set',
    placeholder: 'start,goal,moves\n321||,||321,7\n\nPaste CSV or JSON here, or drop a file.',
  });

  async function audit(text: string): Promise<void> {
    const onProgress = ({ done, total }: Progress): void =>
      notice.say(`Solved ${grouped(done)} of ${grouped(total ?? done)}…`);
    kept = text;
    box.value = text.length <= MAX_BOX_CHARACTERS ? text : '';
    fill(report);
    notice.say('Auditing…');
    const { problems } = await engine.audit({ ...rulesOf(spec), text }, { signal: nextAudit(), onProgress });
    notice.say('');
    fill(report, ...reportOn(problems));
  }

  async function auditFile(file: File): Promise<void> {
    if (file.size > MAX_FILE_MEGABYTES * 2 ** 20)
      throw new Error(`the page takes files of up to ${MAX_FILE_MEGABYTES} MB`);
    await audit(await file.text());
  }

  /** Real problems of this puzzle, with one minimum made wrong. */
  async function auditExample(): Promise<void> {
    const request = { ...rulesOf(spec), n: Math.min(spec.n, EXAMPLE.largestSize), sample: EXAMPLE.rows };
    const { problems } = await engine.problems(request, { signal: nextAudit() });
    const rows = problems.map(({ start, goal, distance }, i) =>
      [start, goal, distance + (i === 2 ? 1n : 0n)].join('; '),
    );
    await audit(['start; goal; moves', ...rows].join('\n'));
  }

  const take = (files: FileList | null | undefined): unknown =>
    files?.[0] && auditFile(files[0]).catch(notice.complain);
  const picker: HTMLInputElement = h('input', {
    id: 'file',
    type: 'file',
    hidden: true,
    onchange() {
      take(picker.files);
      picker.value = '';
    },
  });
  const auditBox = (): unknown => audit(box.value).catch(notice.complain);
  box.oninput = (event) => (event as InputEvent).inputType === 'insertFromPaste' && auditBox();
  // A file dropped beside the box would otherwise replace the page.
  function catchFiles(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') take(event.dataTransfer.files);
  }
  addEventListener('dragover', catchFiles, { signal });
  addEventListener('drop', catchFiles, { signal });
  if (kept) audit(kept).catch(notice.complain);

  return h(
    'section.card',
    {},
    h(
      'h2',
      {},
      'Audit a problem set ',
      h('small', {}, `under the rules of ${PRESETS[spec.puzzle].title}, as chosen above`),
    ),
    h(
      'p.note',
      {},
      'It needs the columns start and goal, and moves if you want each minimum checked. Nothing leaves your device.',
    ),
    box,
    h(
      'div.controls',
      {},
      button('Audit', auditBox, { id: 'audit', className: 'primary' }),
      button('Choose a file', () => picker.click()),
      button('Try an example', () => auditExample().catch(notice.complain), { id: 'example' }),
      picker,
    ),
    notice.element,
    report,
  );
}

function reportOn(problems: readonly AuditedProblem[]): HTMLElement[] {
  const counts = new Map<string, number>();
  for (const { verdict } of problems) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  const isOk = ({ verdict }: AuditedProblem): number => Number(verdict === 'ok');
  const cut = problems.length > MAX_SHOWN_ROWS;
  const shown = cut ? problems.toSorted((a, b) => isOk(a) - isOk(b)).slice(0, MAX_SHOWN_ROWS) : problems;
  const head = h('thead', {}, h('tr', {}, ...HEADINGS.map((heading) => h('th', {}, heading))));
  return [
    h(
      'p.legend',
      { id: 'summary' },
      h('b', {}, counted(problems.length, 'problem')),
      ...Array.from(counts, ([verdict, count]) => badge(verdict, `${grouped(count)} ${verdict}`)),
      cut && `The table shows ${MAX_SHOWN_ROWS} of them, faults first.`,
    ),
    h('div.scroller', { tabIndex: 0 }, h('table', {}, head, h('tbody', {}, ...shown.map(rowOf)))),
  ];
}

function rowOf({
  row,
  verdict,
  start,
  goal,
  claimed,
  distance,
  solutions,
  reason,
  duplicateOf,
}: AuditedProblem): HTMLElement {
  const state = (text: string): HTMLElement =>
    h('code', {}, text.length > MAX_CELL_CHARACTERS ? `${text.slice(0, MAX_CELL_CHARACTERS)}…` : text);
  const count = (value: bigint | null): string => (value === null ? '–' : grouped(value));
  const remark = [reason, duplicateOf && `the same problem as row ${duplicateOf}`].filter(Boolean).join('; ');
  return h(
    'tr',
    {},
    ...[
      String(row),
      badge(verdict),
      ...[claimed, distance].map(count),
      state(start),
      state(goal),
      count(solutions),
      remark,
    ].map((cell) => h('td', {}, cell)),
  );
}
