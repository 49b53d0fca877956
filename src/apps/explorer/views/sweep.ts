import { createEngine, type Progress } from 'pegwise';
import { button, field, h, select } from '../dom.js';
import { kept } from '../kept.js';
import type { Settings } from '../link.js';
import { counted, Figure, Notice, statesIn, takeTurns } from '../parts.js';
import { countStates, type ViewContext } from '../view.js';
import { LayerPlot } from './plot.js';

type Suggestion = Omit<Settings, 'view'>;

const SUGGESTIONS: [label: string, settings: Suggestion][] = [
  ['4 pegs, 16 disks', { puzzle: 'centipede', n: '16' }],
  ['5 pegs, 14 disks', { puzzle: 'centipede', n: '14', pegs: '5' }],
  ['Hanoi, 15 disks', { puzzle: 'hanoi', n: '15' }],
  ['Crowd, 5 sizes', { puzzle: 'crowd', n: '5' }],
  ['Oxford, 10 balls', { puzzle: 'oxford', n: '10' }],
];
const MEMORIES = { '': 'all that is safe', '64M': '64 MB', '256M': '256 MB', '1G': '1 GB' };
/** A link alone starts only a sweep that is over in a moment. */
const MAX_UNASKED_STATES = 20_000_000;

const compact = new Intl.NumberFormat('en', {
  notation: 'compact',
  compactDisplay: 'long',
  maximumSignificantDigits: 3,
});

/** Whether the puzzle about to be shown was chosen in order to sweep it. */
let asked = false;

export function sweepView(context: ViewContext): HTMLElement {
  const { problem, game, store, signal } = context;
  const notice = new Notice();
  const plot = new LayerPlot();
  const figures = {
    states: new Figure('states visited', 'states'),
    rate: new Figure('states a second', 'rate'),
    depth: new Figure('moves deep', 'depth'),
    seconds: new Figure('seconds', 'seconds'),
  };
  const bar = h('progress', { value: 0, ariaLabel: 'Share of the states visited' });
  const memory = kept(select(MEMORIES, { id: 'memory' }));
  const nextRun = takeTurns(signal);
  let total: bigint | null = null;
  let begun = false;

  function showFigures(states: bigint, depth: bigint | number, seconds: number): void {
    figures.states.show(states);
    figures.depth.show(depth);
    figures.rate.show(compact.format(Number(states) / Math.max(seconds, 1e-4)));
    figures.seconds.show(seconds.toFixed(2));
  }

  function showRunning(running: boolean): void {
    const [off, on] = running ? [start, cancel] : [cancel, start];
    on.disabled = false;
    if (document.activeElement === off) on.focus();
    off.disabled = true;
  }

  async function run(): Promise<void> {
    const turn = nextRun();
    const started = performance.now();
    function onProgress({ done, total: bound, depth = 0, profile }: Progress): void {
      showFigures(done, depth, (performance.now() - started) / 1000);
      bar.value = Number(done) / Number(total ?? bound ?? done);
      if (profile) plot.show(profile);
    }
    begun = true;
    showRunning(true);
    notice.say('Sweeping…');
    // An engine keeps the memory that it has used. This one's goes back when the sweep is over.
    const engine = await createEngine();
    try {
      const result = await engine.sweep(
        { ...problem, memory: memory.value || undefined },
        { signal: turn, onProgress },
      );
      showFigures(result.states, result.radius, result.seconds);
      if (result.profile) plot.show(result.profile, result.goal, result.radius);
      bar.value = 1;
      notice.say(
        `Done. The start reaches ${counted(result.states, 'state')}, and the farthest is ${counted(result.radius, 'move')} away.`,
        'good',
      );
    } catch (error) {
      if (turn.aborted) notice.say('Cancelled.');
      else notice.complain(error as Error);
    } finally {
      showRunning(false);
      await engine.close();
    }
  }

  function suggest(suggested: Suggestion): void {
    asked = true;
    store.open({ ...suggested, view: 'sweep' });
    // This view stays where the puzzle is the same.
    if (!signal.aborted && !start.disabled) run();
    asked = false;
  }

  const start = button('Sweep', run, { id: 'sweep', className: 'primary' });
  const cancel = button('Cancel', nextRun, { id: 'cancel', disabled: true });
  const suggestions = h(
    'p.suggestions',
    {},
    'Try ',
    ...SUGGESTIONS.map(([label, each]) => button(label, () => suggest(each), { className: 'chip' })),
  );
  if (!game)
    return h('section.card', {}, h('p', {}, 'The triangle has no pegs, and no graph of states to sweep.'), suggestions);

  if (asked) run();
  countStates(context).then((states) => {
    total = states;
    if (begun || states === null) return;
    if (states <= MAX_UNASKED_STATES) run();
    else notice.say(`This puzzle has ${statesIn(states)}. Press Sweep to visit them.`);
  }, notice.complain);

  return h(
    'section.card',
    {},
    h('h2', {}, 'Visit every state ', h('small', {}, 'a breadth-first search, on every core of your device')),
    h('div.controls', {}, start, cancel, field('Memory', memory)),
    h('div.figures', {}, ...Object.values(figures).map(({ element }) => element)),
    bar,
    plot.element,
    notice.element,
    suggestions,
  );
}
