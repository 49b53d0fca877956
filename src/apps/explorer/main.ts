import { createEngine } from 'pegwise';
import { Chooser } from './chooser.js';
import { fill, h } from './dom.js';
import { type Choice, readLink, VIEW_NAMES, type ViewName, writeLink } from './link.js';
import { Notice, sentence, takeTurns } from './parts.js';
import { playView } from './play/play.js';
import { PRESETS } from './presets.js';
import type { View } from './view.js';
import { auditView } from './views/audit.js';
import { claimsView } from './views/claims.js';
import { recurrenceView } from './views/recurrence.js';
import { sweepView } from './views/sweep.js';

const VIEWS: Record<ViewName, [title: string, view: View]> = {
  play: ['Play', playView],
  sweep: ['Sweep', sweepView],
  recurrence: ['Recurrence', recurrenceView],
  claims: ['Claims', claimsView],
  audit: ['Audit', auditView],
};

const engine = await createEngine();
const nextView = takeTurns(new AbortController().signal);
const chooser = new Chooser(follow);
const notice = new Notice();
const tabs = h('nav.tabs', { ariaLabel: 'Views' });
const stage = h('div.stage');

function show(choice: Choice): void {
  const { spec, view } = choice;
  const focused = document.activeElement?.id;
  document.title = `${PRESETS[spec.puzzle].title}, n = ${spec.n} · pegwise`;
  notice.say('');
  chooser.show(choice);
  fill(
    tabs,
    ...VIEW_NAMES.map((name) =>
      h('a', { id: `view-${name}`, href: writeLink(spec, name), ariaCurrent: String(name === view) }, VIEWS[name][0]),
    ),
  );
  fill(stage, VIEWS[view][1]({ engine, spec, signal: nextView(), choose: (next) => follow(writeLink(next, view)) }));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Rules that make no puzzle leave the page, and its link, as they were. */
function follow(link: string): void {
  try {
    const { spec, view } = readLink(link);
    location.hash = writeLink(spec, view);
    notice.say('');
  } catch (error) {
    notice.complain(error as Error);
  }
}

function showLink(): void {
  try {
    show(readLink(location.hash));
  } catch (error) {
    show(readLink(''));
    notice.say(`That link does not work, so this is plain Hanoi. ${sentence((error as Error).message)}`, 'bad');
  }
}

const share = document.getElementById('share') as HTMLButtonElement;
share.onclick = async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    share.textContent = 'Copied ✓';
    setTimeout(() => fill(share, 'Copy link'), 1500);
  } catch {
    notice.say('The browser would not copy the link. It is in the address bar.');
  }
};

notice.element.id = 'link-notice';
fill(document.querySelector('main') as HTMLElement, chooser.element, notice.element, tabs, stage);
addEventListener('hashchange', showLink);
showLink();
