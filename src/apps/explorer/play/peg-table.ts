import { createGame, type Game } from 'pegwise';
import { h, pointIn } from '../dom.js';
import type { ViewContext } from '../view.js';
import { followDrag } from './drag.js';
import { Pegs } from './pegs.js';
import { type Answer, MAX_LISTED_MOVES, type Player, type Table } from './table.js';

const LETTERS = 'ABCDEFGH';
const LIFT_MILLISECONDS = 120;
/** A hint is not worth all of a tab's memory. */
const MEMORY = '512M';
/** A quicker search is over before a message could be read. */
const QUICK_MILLISECONDS = 400;

/** Pegs to play on: by dragging, by two taps, or by two keys. */
export class PegTable implements Table {
  readonly element: HTMLElement;
  readonly goal: Element;
  readonly instructions: string;
  readonly start: string;
  readonly #game: Game;
  readonly #pegs: Pegs;
  readonly #buttons: HTMLButtonElement[];
  #state: string;
  /** The peg whose top piece is in hand. */
  #held: number | undefined;
  #arrow: Element | undefined;

  constructor(
    private readonly context: ViewContext,
    private readonly player: Player,
  ) {
    const game = createGame(context.spec);
    const goal = new Pegs(game, false);
    goal.show(game.goal as string, 0);
    // A plain tower needs only a glance.
    goal.element.classList.toggle(
      'mixed',
      game.kind === 'balls' || game.stacks(game.goal as string).filter((stack) => stack.length > 0).length > 1,
    );
    this.goal = goal.element;
    this.start = game.start;
    this.instructions = `Drag a piece, or tap two pegs. Keys: 1 to ${game.heights.length}, and H for a hint.`;
    this.#state = game.start;
    this.#game = game;
    this.#pegs = new Pegs(game, true);
    this.#buttons = game.heights.map((_, peg) =>
      h(
        'button',
        // A pointer's clicks have a count, and were handled as they went down.
        {
          type: 'button',
          id: `peg-${LETTERS[peg]}`,
          ariaKeyShortcuts: String(peg + 1),
          onclick: ({ detail }) => detail || this.#choose(peg),
        },
        LETTERS[peg],
      ),
    );
    this.element = h(
      'div.table',
      {
        onpointerdown: (event) => this.#press(event),
        onkeydown: ({ key }) => {
          if (key === 'Escape') this.#hold(undefined);
        },
      },
      this.#pegs.element,
      h('div.pegs', {}, ...this.#buttons),
    );
  }

  play(state: string, move: string): string {
    return this.#game.play(state, move);
  }

  solve(from: string, signal: AbortSignal, step?: bigint): Promise<Answer> {
    const { engine, spec } = this.context;
    const request = { ...spec, from, to: this.#game.goal as string, step, movesUpTo: MAX_LISTED_MOVES, memory: MEMORY };
    const patience = performance.now() + QUICK_MILLISECONDS;
    return engine.solve(request, {
      signal,
      onProgress: ({ done }) => performance.now() > patience && this.player.wait(done),
    });
  }

  show(state: string, milliseconds: number): void {
    this.#state = state;
    this.#arrow?.remove();
    this.#hold(undefined, milliseconds);
  }

  point(move: string): string {
    const [source, target] = Array.from(move, (letter) => LETTERS.indexOf(letter));
    this.#hold(undefined);
    this.#arrow = this.#pegs.element.appendChild(this.#pegs.arrow(source, target));
    return `move ${this.#game.kind === 'balls' ? 'ball' : 'disk'} ${this.#topOf(source)} from ${move[0]} to ${move[1]}`;
  }

  #topOf(peg: number): string | undefined {
    return this.#game.stacks(this.#state)[peg].at(-1);
  }

  #hold(held: number | undefined, milliseconds = LIFT_MILLISECONDS): void {
    this.#held = held;
    this.#pegs.show(this.#state, milliseconds, held);
    const stacks = this.#game.stacks(this.#state);
    const legal = held === undefined ? [] : this.#game.legalMoves(this.#state);
    for (const [peg, button] of this.#buttons.entries()) {
      button.ariaLabel = `Peg ${LETTERS[peg]}: ${stacks[peg].join(', ') || 'empty'}`;
      button.ariaPressed = String(peg === held);
      button.classList.toggle('open', legal.includes(LETTERS[held as number] + LETTERS[peg]));
    }
  }

  /** Picks up from this peg, or puts down on it. */
  #choose(peg: number): void {
    if (this.#held === peg) this.#hold(undefined);
    else if (this.#held !== undefined) this.#attempt(LETTERS[this.#held] + LETTERS[peg]);
    else if (this.#topOf(peg) === undefined) this.player.refuse(`peg ${LETTERS[peg]} is empty`);
    else {
      this.player.lift();
      this.#hold(peg);
    }
  }

  #attempt(move: string): void {
    const reason = this.#game.whyIllegal(this.#state, move);
    if (reason) {
      this.#hold(undefined);
      this.player.refuse(`not allowed: ${reason}`);
    } else this.player.move(move);
  }

  #press(down: PointerEvent): void {
    if (down.button !== 0) return;
    const pegs = this.#pegs;
    const source = pegs.pegAt(pointIn(pegs.element, down));
    this.#choose(source);
    followDrag(down, pegs.element, {
      holds: () => this.#held === source,
      carry: (point) => pegs.carry(this.#topOf(source) as string, point),
      drop: (point) => this.#choose(point ? pegs.pegAt(point) : source),
    });
  }
}
