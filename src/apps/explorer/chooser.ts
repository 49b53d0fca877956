import { createGame, PUZZLE_NAMES, type PuzzleSpec } from 'pegwise';
import { button, field, fill, h } from './dom.js';
import { type Choice, isFullState, MAX_SIZE, writeLink } from './link.js';
import { PRESETS } from './presets.js';

type Rule = 'pegs' | 'colours' | 'graph' | 'heights' | 'from' | 'to';

const GRAPHS = ['complete', 'line', 'cycle', 'star', 'AB,BC,CA,BA'];

/** The puzzles, and the rules of the chosen one. `follow` is given the link to each new choice. */
export class Chooser {
  readonly element = h('section.chooser', { ariaLabel: 'Puzzle' });
  #showsRules = false;

  constructor(private readonly follow: (link: string) => void) {}

  show({ spec, view }: Choice): void {
    const { rule, unit } = PRESETS[spec.puzzle];
    const change = (changes: Record<string, unknown>): void => this.follow(writeLink(changed(spec, changes), view));
    const chips = PUZZLE_NAMES.map((puzzle) =>
      h(
        'a.chip',
        { id: `puzzle-${puzzle}`, href: writeLink({ puzzle }, view), ariaCurrent: String(puzzle === spec.puzzle) },
        PRESETS[puzzle].title,
      ),
    );
    const size: HTMLInputElement = h('input', {
      id: 'size',
      inputMode: 'numeric',
      value: String(spec.n),
      onchange: () => change({ n: size.value }),
    });
    const stepper = h(
      'div.stepper',
      {},
      h('label', { htmlFor: 'size' }, unit),
      button('−', () => change({ n: spec.n - 1 }), { id: 'fewer', ariaLabel: 'Fewer', disabled: spec.n <= 1 }),
      size,
      button('+', () => change({ n: spec.n + 1 }), { id: 'more', ariaLabel: 'More', disabled: spec.n >= MAX_SIZE }),
    );
    const rules = spec.puzzle === 'triangle' ? null : rulesForm(spec, change);
    const toggle = button('Rules', () => showRules(!this.#showsRules), { id: 'rules', disabled: !rules });
    const showRules = (shown: boolean): void => {
      this.#showsRules = shown;
      toggle.ariaExpanded = String(shown);
      if (rules) rules.hidden = !shown;
    };
    showRules(this.#showsRules);

    const nav = h('nav.chips', { ariaLabel: 'Puzzles' }, ...chips);
    const rest = h('p', {}, rule, ' ', h('b', {}, changesIn(spec)));
    fill(this.element, nav, h('div.rule', {}, rest, stepper, toggle), rules);
    const chosen = chips[PUZZLE_NAMES.indexOf(spec.puzzle)];
    nav.scrollLeft = chosen.offsetLeft - nav.offsetLeft - (nav.clientWidth - chosen.clientWidth) / 2;
  }
}

/** A full state is written for one size and one set of pegs, so it does not outlast a change of rules. */
function changed(spec: PuzzleSpec, changes: Record<string, unknown>): object {
  const kept: Record<string, unknown> = { ...spec };
  const state = changes.from ?? changes.to;
  if (state === undefined) for (const end of ['from', 'to'] as const) if (isFullState(spec[end])) delete kept[end];
  if (isFullState(state as string | undefined)) delete kept.n;
  if ('pegs' in changes) delete kept.heights;
  if ('heights' in changes) delete kept.pegs;
  return { ...kept, ...changes };
}

function changesIn({ pegs, colours, graph, heights }: PuzzleSpec): string {
  const changes = [
    pegs && `${pegs} pegs`,
    heights && `heights ${heights.join(', ')}`,
    colours && (colours === 1 ? 'no colour rule' : `${colours} colours, with no disk on its own`),
    graph && `moves ${graph}`,
  ].filter(Boolean);
  return changes.length > 0 ? `Here: ${changes.join('; ')}.` : '';
}

function rulesForm(spec: PuzzleSpec, change: (changes: Record<string, unknown>) => void): HTMLElement {
  const game = createGame(spec);
  const input = (label: string, rule: Rule, placeholder: string): HTMLElement => {
    const control: HTMLInputElement = h('input', {
      id: `rule-${rule}`,
      value: String(spec[rule] ?? ''),
      placeholder,
      spellcheck: false,
      autocapitalize: 'off',
      onchange: () => change({ [rule]: control.value }),
    });
    if (rule === 'graph') control.setAttribute('list', 'graphs');
    return field(label, control);
  };
  const pegs = game.heights.length;
  const colours = new Set(game.pieces.map(({ colour }) => colour)).size;
  const complete = game.allowedMoves.length === pegs * (pegs - 1);
  return h(
    'div.rules',
    {},
    input('Pegs', 'pegs', String(pegs)),
    game.kind === 'balls' && input('Heights', 'heights', game.heights.join(',')),
    game.kind === 'disks' && spec.puzzle !== 'crowd' && input('Colours', 'colours', String(colours)),
    input('Allowed moves', 'graph', complete ? 'complete' : game.allowedMoves.join(',')),
    input('Start', 'from', game.start),
    input('Goal', 'to', game.goal ?? 'a state'),
    h('datalist', { id: 'graphs' }, ...GRAPHS.map((value) => h('option', { value }))),
    h(
      'p.note',
      {},
      'Moves are complete, line, cycle, star, or a list such as AB,BC,CA. A state lists each peg from the bottom up, as in 32|1|, and a letter is the whole tower on that peg.',
    ),
  );
}
