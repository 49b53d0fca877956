import type { Game, GamePiece } from 'pegwise';
import { type Point, svg } from '../dom.js';
import { translation, travel } from './table.js';

const WIDTH = 600;
const HEIGHT = 290;
const FLOOR = 278;
const TALLEST_STACK = 205;
const PATTERNS = 6;
const LEAST_LABELLED_HEIGHT = 11;

const DISK_COLOURS = ['#f47c68', '#fdf6e7', '#74a9f2', '#f5c04e', '#6cc794', '#c39bea'];
const NAMED_COLOURS = new Map([
  ['red', '#f47c68'],
  ['green', '#6cc794'],
  ['blue', '#74a9f2'],
  ['yellow', '#f5c04e'],
  ['purple', '#c39bea'],
  ['white', '#fdf6e7'],
  ['orange', '#f8a05a'],
]);

/** A picture of the pegs, with the pieces on them. */
export class Pegs {
  readonly element: SVGGraphicsElement;
  readonly #pieces = new Map<string, SVGGraphicsElement>();
  readonly #pegOf = new Map<string, number>();
  readonly #column: number;
  /** The height of one piece. */
  readonly #unit: number;
  /** Where a piece flies, above the pegs. */
  readonly #sky: number;

  /** Only pegs that are played on need room above them. */
  constructor(
    private readonly game: Game,
    played: boolean,
  ) {
    const { heights, pieces, kind } = game;
    const tallest = Math.max(...heights);
    this.#column = WIDTH / heights.length;
    this.#unit = Math.min(
      TALLEST_STACK / (tallest + (kind === 'balls' ? 0.5 : 0)),
      kind === 'balls' ? Math.min(60, 0.8 * this.#column) : 38,
    );
    const topOf = (height: number): number => FLOOR - height * this.#unit - 10;
    this.#sky = Math.max(topOf(tallest) - this.#unit / 2 - 14, this.#unit / 2 + 2);
    const posts = heights.map((height, peg) =>
      svg('rect', {
        class: 'wood',
        x: this.xOf(peg) - 5,
        y: topOf(height),
        width: 10,
        height: FLOOR - topOf(height) + 5,
        rx: 5,
      }),
    );
    const coloured = pieces.some(({ colour }) => colour > 0);
    for (const piece of pieces)
      this.#pieces.set(piece.label, kind === 'balls' ? this.#ball(piece) : this.#disk(piece, coloured));
    const floor = svg('rect', { class: 'wood', x: 2, y: FLOOR, width: WIDTH - 4, height: 11, rx: 5 });
    const top = played ? Math.max(topOf(tallest) - 90, 0) : topOf(tallest);
    this.element = svg(
      'svg',
      { viewBox: `0 ${top} ${WIDTH} ${HEIGHT - top}`, role: 'img' },
      ...posts,
      floor,
      ...this.#pieces.values(),
    );
  }

  xOf(peg: number): number {
    return (peg + 0.5) * this.#column;
  }

  pegAt({ x }: Point): number {
    return Math.min(Math.max(Math.floor(x / this.#column), 0), this.game.heights.length - 1);
  }

  /** `lifted` is the peg whose top piece is in the air. */
  show(state: string, milliseconds: number, lifted?: number): void {
    this.element.ariaLabel = state;
    for (const [peg, stack] of this.game.stacks(state).entries()) {
      for (const [height, label] of stack.entries()) {
        const piece = this.#pieces.get(label) as SVGGraphicsElement;
        const before = this.#pegOf.get(label) ?? peg;
        const above = (each: number): string => translation(this.xOf(each), this.#sky);
        const isLifted = peg === lifted && height === stack.length - 1;
        const place = isLifted ? above(peg) : translation(this.xOf(peg), FLOOR - (height + 0.5) * this.#unit);
        const takeOff = piece.classList.contains('held') ? [] : [above(before)];
        travel(piece, before === peg ? [place] : [...takeOff, above(peg), place], milliseconds);
        piece.classList.toggle('held', isLifted);
        this.#pegOf.set(label, peg);
      }
    }
  }

  carry(label: string, { x, y }: Point): void {
    travel(this.#pieces.get(label) as SVGGraphicsElement, [translation(x, y)], 0);
  }

  /** An arrow over the pegs. */
  arrow(source: number, target: number): SVGGraphicsElement {
    const [from, to, y] = [this.xOf(source), this.xOf(target), this.#sky + this.#unit / 2];
    const top = Math.max(y - 60, 0);
    return svg('path', {
      class: 'arrow',
      d: `M${from} ${y}C${from} ${top} ${to} ${top} ${to} ${y}m-10 -10l10 12l10 -12`,
    });
  }

  #disk({ label, size, colour }: GamePiece, coloured: boolean): SVGGraphicsElement {
    const sizes = (this.game.pieces.at(-1) as GamePiece).size;
    const share = sizes === 1 ? 1 : (size - 1) / (sizes - 1);
    const width = this.#column * (0.3 + 0.64 * share);
    const paint = coloured ? (DISK_COLOURS[colour] ?? spread(colour)) : `oklch(0.78 0.13 ${30 + 190 * share})`;
    const box = { x: -width / 2, y: -this.#unit / 2, width, height: this.#unit, rx: Math.min(this.#unit / 2, 14) };
    const pattern = colour % PATTERNS > 0 && svg('rect', { ...box, fill: `url(#pattern-${colour % PATTERNS})` });
    return this.#piece(label, paint, svg('rect', box), pattern);
  }

  /** A ball called R or red is red. */
  #ball({ label, colour }: GamePiece): SVGGraphicsElement {
    const named = [...NAMED_COLOURS].find(([name]) => [name, name[0]].includes(label.toLowerCase()))?.[1];
    const paint = named ?? [...NAMED_COLOURS.values()][colour] ?? spread(colour);
    return this.#piece(label, paint, svg('circle', { r: this.#unit / 2 }), false);
  }

  #piece(label: string, paint: string, shape: SVGElement, pattern: SVGElement | false): SVGGraphicsElement {
    const room = this.game.kind === 'balls' ? (1.5 * this.#unit) / label.length : this.#unit;
    const fontSize = Math.min(0.7 * this.#unit, room, this.game.kind === 'balls' ? 36 : 21);
    const text = this.#unit >= LEAST_LABELLED_HEIGHT && svg('text', { 'font-size': fontSize, stroke: paint }, label);
    return svg(
      'g',
      { class: 'piece', fill: paint, 'stroke-width': Math.min(this.#unit / 12, 1.5) },
      shape,
      pattern,
      text,
    );
  }
}

/** Hues a golden angle apart. */
const spread = (colour: number): string => `oklch(0.8 0.12 ${colour * 137.5})`;
