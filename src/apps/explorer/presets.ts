import type { PuzzleName } from 'pegwise';

interface Preset {
  readonly title: string;
  readonly rule: string;
  /** What n counts. */
  readonly unit: string;
  /** A size that is fun to play. */
  readonly n: number;
}

const disks = (title: string, n: number, rule: string): Preset => ({ title, rule, unit: 'Disks', n });

export const PRESETS: Record<PuzzleName, Preset> = {
  hanoi: disks('Hanoi', 4, 'Move the tower to the last peg, one disk at a time. No disk may lie on a smaller one.'),
  'self-solving': disks(
    'Self-solving',
    5,
    'Hanoi in two colours. No disk may lie on a smaller one, or on its own colour.',
  ),
  crippled: disks('Crippled', 3, 'Hanoi, but a disk may move only to a neighbouring peg.'),
  centipede: disks('Centipede', 4, 'Hanoi with a fourth peg, or more. From five pegs on, no formula has been proved.'),
  patriot: disks('Patriot', 5, 'Hanoi in red, white and blue. No disk may lie on a smaller one, or on its own colour.'),
  clock: disks('Clock', 3, 'Hanoi on a one-way street: a disk goes only from A to B, B to C, or C to A.'),
  crowd: {
    ...disks('Crowd', 2, 'Three towers, each to be moved one peg on. A disk may lie on an equal one.'),
    unit: 'Sizes',
  },
  london: {
    title: 'London',
    unit: 'Balls',
    n: 3,
    rule: 'Match the goal. Balls lie in any order, but each peg holds only so many.',
  },
  oxford: {
    title: 'Oxford',
    unit: 'Balls',
    n: 4,
    rule: 'Match the goal. Balls lie in any order, and every peg can hold them all.',
  },
  triangle: {
    title: 'Triangle',
    unit: 'Rows',
    n: 4,
    rule: 'Make the triangle point down, by moving as few counters as you can.',
  },
};
