import type { Cell, SolveResult } from '../../../engine/api.js';

export type Triangle = NonNullable<SolveResult['triangle']>;

/** The triangle as text, with a mark of the caller's where a counter leaves and where it arrives, by its move. */
export function drawTriangle(
  { rows, moves = [] }: Triangle,
  marks: (move: number) => readonly [leaves: string, arrives: string],
): string[] {
  const lines: string[][] = [];
  // A cell lies 2·column − row characters to the right of the apex.
  const margin = Math.max(rows - 1, ...moves.map(({ to }) => to.row - 2 * to.column));
  const put = ({ row, column }: Cell, mark: string): void => {
    lines[row] ??= [];
    lines[row][margin + 2 * column - row] = mark;
  };
  for (let row = 0; row < rows; row++) for (let column = 0; column <= row; column++) put({ row, column }, 'o');
  for (const [move, { from, to }] of moves.entries()) {
    const [leaves, arrives] = marks(move);
    put(from, leaves);
    put(to, arrives);
  }
  return lines.map((line) => Array.from(line, (mark) => mark ?? ' ').join(''));
}

export const drawPlan = (triangle: Triangle): string[] => [
  ...drawTriangle(triangle, () => ['x', '+']),
  '',
  'o stays, x moves, + is where one goes',
];
