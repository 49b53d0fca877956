// The checker's own reading of a rule table. A digit is written as in the table, such as `rb//w`.
import type { Subject } from '../certificate.js';

export const PEGS = [0, 1, 2];

/** For each peg, the colours that may not lie on what is on top of it. */
export type Tops = readonly string[];

export const stacksOf = (digit: string): string[][] => digit.split('/').map((stack) => [...stack]);

export const pegsOf = (move: string): number[] => [...move].map((peg) => 'ABC'.indexOf(peg));

export const thirdPeg = (move: string): number => pegsOf(move).reduce((rest, peg) => rest - peg, 3);

export const isAllOn = (digit: string, peg: number): boolean =>
  stacksOf(digit).every((stack, each) => each === peg || stack.length === 0);

const patternOf = (text: string): string[] => text.trim().replaceAll('|', '/').split(/\s+/);

export class Table {
  readonly moves: readonly string[];
  /** Digits from the smallest size, which repeat. */
  readonly start: readonly string[];
  readonly goals: readonly (readonly string[])[];
  readonly bases: Tops;

  constructor(readonly fields: Subject) {
    this.moves = fields.graph.split(',');
    this.start = patternOf(fields.start);
    this.goals = [fields.goal].flat().map(patternOf);
    this.bases = PEGS.map((peg) => this.#barredBy(fields.bases?.[peg]));
  }

  #barredBy(colour: string | null | undefined): string {
    const rests = Object.entries(this.fields.rests ?? {});
    const barred = rests.flatMap(([each, allowed]) => (colour && !allowed.includes(colour) ? each : []));
    return barred.sort().join('');
  }

  #turned(colour: string): string {
    return this.fields.turns?.[colour] ?? colour;
  }

  /** The tops once the digit lies on these, or null if it may not. */
  above(tops: Tops, digit: string): Tops | null {
    const { accepts, equal = true } = this.fields;
    const after = [...tops];
    for (const [peg, stack] of stacksOf(digit).entries()) {
      if (!equal && stack.length > 1) return null;
      for (const colour of stack) {
        if (after[peg].includes(colour) || accepts?.[peg]?.includes(colour) === false) return null;
        after[peg] = this.#barredBy(colour);
      }
    }
    return after;
  }

  /** The digit after one of its disks makes the move, or null if it has none there or may not then lie on the tops. */
  moved(tops: Tops, digit: string, move: string): string | null {
    const [[source, target], stacks] = [pegsOf(move), stacksOf(digit)];
    const colour = stacks[source].pop();
    if (!colour) return null;
    stacks[target].push(this.#turned(colour));
    const after = stacks.map((stack) => stack.join('')).join('/');
    return this.above(tops, after) && after;
  }

  /** The digit, and all that its disks' moves lead to. */
  digitsFrom(tops: Tops, digit: string): Set<string> {
    const digits = new Set([digit]);
    for (const each of digits) for (const move of this.moves) digits.add(this.moved(tops, each, move) ?? each);
    return digits;
  }

  /** Every stack of all the digit's disks, in any order and however they have turned. */
  stackings(digit: string): string[] {
    let stacks = new Set(['']);
    for (const disk of stacksOf(digit).flat()) {
      const colours = new Set([disk]);
      for (const colour of colours) colours.add(this.#turned(colour));
      const grown = [...stacks].flatMap(([...stack]) =>
        [...colours].flatMap((colour) => [...stack, colour].map((_, at) => stack.toSpliced(at, 0, colour).join(''))),
      );
      stacks = new Set(grown);
    }
    return [...stacks];
  }
}
