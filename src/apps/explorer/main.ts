import { createEngine } from 'pegwise';
import { fill, h } from './dom.js';
import { Chooser } from './form/chooser.js';
import { VIEW_NAMES, type ViewName, writeLink } from './link.js';
import { Notice, RETRY, takeTurns } from './parts.js';
import { playView } from './play/play.js';
import { PRESETS } from './presets.js';
import { Store } from './store.js';
import type { View } from './view.js';
import { auditView } from './views/audit.js';
import { claimsView } from './views/claims.js';
import { markView } from './views/mark.js';
import { recurrenceView } from './views/recurrence.js';
import { sweepView } from './views/sweep.js';

const VIEWS: Record<ViewName, [title: string, view: View]> = {
  play: ['Play', playView],
  sweep: ['Sweep', sweepView],
  recurrence: ['Recurrence', recurrenceView],
  claims: ['Claims', claimsView],
  mark: ['Mark', markView],
  audit: ['Audit', auditView],
};

const engine = await createEngine();
const store = new Store();
const chooser = new Chooser(store);
const tabs = VIEW_NAMES.map((name) => h('a', { id: `view-${name}` }, VIEWS[name][0]));
const stage = h('div.stage');
const nextView = takeTurns();
let staged = '';

function show(): void {
  const { settings, task, fault } = store;
  document.title = `${PRESETS[task.preset].title}, n = ${task.spec.n} · pegwise`;
  chooser.show();
  for (const [i, view] of VIEW_NAMES.entries()) {
    Object.assign(tabs[i], { href: writeLink({ ...settings, view }), ariaCurrent: String(view === settings.view) });
  }
  // An answer for the last good settings must not pass for an answer for these.
  stage.inert = !!fault;
  const scene = JSON.stringify([settings.view, task.spec]);
  if (scene !== staged) showView();
  staged = scene;
}

function showView(): void {
  const focused = document.activeElement?.id;
  fill(stage, VIEWS[store.settings.view][1]({ ...store.task, engine, store, signal: nextView() }));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

const share = document.getElementById('share') as HTMLButtonElement;
const shareNotice = new Notice();
share.onclick = async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    fill(share, 'Copied ✓');
    setTimeout(() => fill(share, 'Copy link'), 1500);
  } catch {
    shareNotice.say('The browser would not copy the link. It is in the address bar.');
  }
};

const views = h('nav.tabs', { ariaLabel: 'Views' }, ...tabs);
fill(document.querySelector('main') as HTMLElement, shareNotice.element, chooser.element, views, stage);
stage.addEventListener(RETRY, showView);
store.addEventListener('change', show);
addEventListener('hashchange', () => store.load());
store.load();
