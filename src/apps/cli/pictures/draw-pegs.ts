import { range } from '../../../base/lists.js';
import type { Game, GamePiece } from '../../../engine/api.js';
import { formatPeg } from '../../../model/move.js';

/** A disk's colour shows in its pattern as well, since not every terminal or reader has colours. */
const PATTERNS = '=#~%*:+@';
/** ANSI red, white, blue, green, yellow, magenta and cyan. */
const INKS = [31, 39, 34, 32, 33, 35, 36];
const INKS_BY_NAME = new Map(
  Object.entries({ red: 31, green: 32, yellow: 33, blue: 34, purple: 35, white: 39 }).flatMap(([name, ink]) => [
    [name, ink],
    [name[0], ink],
  ]),
);

/** Returns what draws a state of this game, as lines of one size for every state. */
export function pegDrawer(game: Game, coloured: boolean): (state: string) => string[] {
  const labelWidth = Math.max(1, ...game.pieces.map(({ label }) => label.length));
  const shapeOf = ({ label, size, colour }: GamePiece): string => {
    const side = PATTERNS[colour % PATTERNS.length].repeat(size);
    return game.kind === 'balls' ? `(${label})` : side + label.padStart(labelWidth, side) + side;
  };
  const width = Math.max(3, ...game.pieces.map((piece) => shapeOf(piece).length)) + 2;
  const centred = (text: string): string => text.padStart((width + text.length) >> 1).padEnd(width);
  const drawn = new Map(
    game.pieces.map((piece) => {
      const named = game.kind === 'balls' ? INKS_BY_NAME.get(piece.label.toLowerCase()) : undefined;
      const shape = centred(shapeOf(piece));
      return [piece.label, coloured ? `\x1b[${named ?? INKS[piece.colour % INKS.length]}m${shape}\x1b[39m` : shape];
    }),
  );
  const levels = range(Math.max(...game.heights)).reverse();
  const base = [
    game.heights.map(() => centred('-'.repeat(width - 2))),
    game.heights.map((_, peg) => centred(formatPeg(peg))),
  ];
  return (state) => {
    const stacks = game.stacks(state);
    const rows = levels.map((level) =>
      stacks.map((stack, peg) => drawn.get(stack[level]) ?? centred(level < game.heights[peg] ? '|' : '')),
    );
    return [...rows, ...base].map((cells) => cells.join('').trimEnd());
  };
}
