import type { Game } from 'pegwise';
import { type Child, h, type Point } from '../dom.js';
import type { ViewContext } from '../view.js';
import { followGestures } from './gestures.js';
import { boardLayout, Pegs, stillOf } from './pegs.js';
import { type Answer, LIFT_MILLISECONDS, MAX_LISTED_MOVES, PEG_LETTERS, type Player, type Table } from './table.js';

/** A hint is not worth all of a tab's memory. */
const MEMORY = '512M';
/** A quicker search is over before a message could be read. */
const QUICK_MILLISECONDS = 400;
const MAX_SHOWN_GOALS = 2;

/** Pegs to play on: by dragging, by two taps, or by two keys. */
export class PegTable implements Table {
  readonly element: HTMLElement;
  readonly goal: Child[];
  readonly instructions: string;
  readonly start: string;
  readonly #pegs: Pegs;
  readonly #buttons: HTMLButtonElement[];
  #state: string;
  /** The peg whose top piece is in hand. */
  #held: number | undefined;
  #arrow: Element | undefined;

  constructor(
    private readonly context: ViewContext,
    private readonly game: Game,
    private readonly player: Player,
  ) {
    const pegs = new Pegs(game, context.table, boardLayout(game));
    const unshown = game.goals.length - MAX_SHOWN_GOALS;
    this.goal = [
      ...game.goals.slice(0, MAX_SHOWN_GOALS).flatMap((goal, i) => [i > 0 && 'or', stillOf(game, context.table, goal)]),
      unshown > 0 && `or ${unshown} more`,
    ];
    this.start = game.start;
    this.instructions = `Drag a piece, or tap two pegs. Keys: 1 to ${game.heights.length}, and H for a hint.`;
    this.#state = game.start;
    this.#pegs = pegs;
    this.#buttons = game.heights.map((_, peg) =>
      h(
        'button',
        // A pointer's clicks have a count, and are taps.
        {
          type: 'button',
          id: `peg-${PEG_LETTERS[peg]}`,
          ariaKeyShortcuts: String(peg + 1),
          onclick: ({ detail }) => detail || this.#choose(peg),
        },
        PEG_LETTERS[peg],
      ),
    );
    this.element = h('div.table.board', {}, pegs.element, h('div.pegs', {}, ...this.#buttons));
    const hand = {
      grips: (point: Point) => pegs.isOnStack(point, this.#held),
      tap: (point: Point) => this.#choose(pegs.pegAt(point)),
      carry: (source: Point, point: Point) => this.#carry(pegs.pegAt(source), point),
      drop: (source: Point, point: Point) => this.#drop(pegs.pegAt(source), pegs.pegAt(point)),
      letGo: () => this.#hold(undefined),
    };
    followGestures(this.element, pegs.element, hand, context.signal);
  }

  play(state: string, move: string): string {
    return this.game.play(state, move);
  }

  solve(from: string, signal: AbortSignal, step?: bigint): Promise<Answer> {
    const { engine, problem } = this.context;
    const patience = performance.now() + QUICK_MILLISECONDS;
    return engine.solve(
      { ...problem, from, step, movesUpTo: MAX_LISTED_MOVES, memory: MEMORY },
      { signal, onProgress: (progress) => performance.now() > patience && this.player.wait(progress) },
    );
  }

  show(state: string, milliseconds: number): void {
    this.#state = state;
    this.#arrow?.remove();
    this.#hold(undefined, milliseconds);
  }

  point(move: string): string {
    const [source, target] = Array.from(move, (letter) => PEG_LETTERS.indexOf(letter));
    this.#hold(undefined);
    this.#arrow = this.#pegs.element.appendChild(this.#pegs.arrow(source, target));
    return `move ${this.game.kind === 'balls' ? 'ball' : 'disk'} ${this.#topOf(source)} from ${move[0]} to ${move[1]}`;
  }

  key({ key }: KeyboardEvent): boolean {
    const peg = this.#buttons.findIndex(({ ariaKeyShortcuts }) => ariaKeyShortcuts === key);
    if (key === 'Escape') this.#hold(undefined);
    else if (peg >= 0) this.#choose(peg);
    return peg >= 0;
  }

  #topOf(peg: number): string | undefined {
    return this.game.stacks(this.#state)[peg].at(-1);
  }

  #hold(held: number | undefined, milliseconds = LIFT_MILLISECONDS): void {
    this.#held = held;
    this.#pegs.show(this.#state, milliseconds, held);
    const stacks = this.game.stacks(this.#state);
    const legal = held === undefined ? [] : this.game.legalMoves(this.#state);
    for (const [peg, button] of this.#buttons.entries()) {
      button.ariaLabel = `Peg ${PEG_LETTERS[peg]}: ${stacks[peg].join(', ') || 'empty'}`;
      button.ariaPressed = String(peg === held);
      button.classList.toggle('open', legal.includes(PEG_LETTERS[held as number] + PEG_LETTERS[peg]));
    }
  }

  #lift(peg: number): void {
    this.player.lift();
    this.#hold(peg);
  }

  /** Picks up from this peg, or puts down on it. */
  #choose(peg: number): void {
    if (this.#held !== undefined) this.#drop(this.#held, peg);
    else if (this.#topOf(peg) === undefined) this.player.refuse(`peg ${PEG_LETTERS[peg]} is empty`);
    else this.#lift(peg);
  }

  #carry(source: number, point: Point): void {
    if (this.#held !== source && this.#topOf(source) !== undefined) this.#lift(source);
    if (this.#held === source) this.#pegs.carry(source, point);
  }

  #drop(source: number, target: number): void {
    if (this.#held !== source) return;
    const move = PEG_LETTERS[source] + PEG_LETTERS[target];
    const reason = source !== target && this.game.whyIllegal(this.#state, move);
    if (reason === null) this.player.move(move);
    else this.#hold(undefined);
    if (reason) this.player.refuse(`not allowed: ${reason}`);
  }
}
