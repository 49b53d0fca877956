import { badInput, quote } from '../base/errors.js';
import type { Puzzle } from '../model/notation.js';

export type FirstPeg = 0 | 1;

/** Moves as a file gives them, legal or not: even their pegs may not exist. */
export interface MoveList {
  readonly length: number;
  /** The two pegs of move i, from 0. */
  sourceOf(i: number): number;
  targetOf(i: number): number;
  /** The label of the piece that move i says it moves. */
  labelOf(i: number): string | undefined;
  /** The number of the first peg, where pegs are numbered. */
  readonly firstPeg: FirstPeg | null;
}

const [ZERO, LOWER_A, LOWER_CASE] = [48, 97, 32];
const PEG = /^[a-z\d]$/i;

/** Collects moves in typed arrays, and settles at the end how their pegs are numbered. */
export class WrittenMoves {
  private length = 0;
  private pegs = new Uint8Array(1024);
  /** For each move, its label's place in `labels`; 0 for none. Grown only once a move names its piece. */
  private named = new Uint32Array(0);
  private readonly labels = new Map<string | undefined, number>([[undefined, 0]]);
  private numbered: boolean | undefined;
  /** Bit p: some move uses the peg numbered p. */
  private numbersUsed = 0;
  /** Where the pegs start by custom, in the form that the list uses. */
  customaryFirstPeg: FirstPeg | undefined;
  /** Whether the labels stand bare at the head of each line, where they might number the moves instead. */
  bareLabels = false;

  constructor(private readonly isLabel: (text: string) => boolean) {}

  /** Returns what is wrong with the move's form, if anything. */
  add(label: string | undefined, source: string, target: string): string | undefined {
    if (!PEG.test(source)) return `${quote(source)} is not a peg`;
    if (!PEG.test(target)) return `${quote(target)} is not a peg`;
    if (label !== undefined) {
      if (!this.labels.has(label)) {
        if (!this.isLabel(label)) return `no piece is called ${quote(label)}`;
        this.labels.set(label, this.labels.size);
      }
      if (this.length >= this.named.length) this.named = grown(this.named, new Uint32Array(2 * this.length + 1));
      this.named[this.length] = this.labels.get(label) as number;
    }
    return this.addCodes(source.charCodeAt(0), target.charCodeAt(0));
  }

  /** The same, from the character codes of two letters or digits. */
  addCodes(source: number, target: number): string | undefined {
    const numbered = source < ZERO + 10;
    this.numbered ??= numbered;
    if (numbered !== this.numbered || numbered !== target < ZERO + 10)
      return 'the list mixes lettered and numbered pegs';
    if (2 * this.length === this.pegs.length) this.pegs = grown(this.pegs, new Uint8Array(4 * this.length));
    const first = numbered ? ZERO : LOWER_A;
    this.pegs[2 * this.length] = (source | LOWER_CASE) - first;
    this.pegs[2 * this.length++ + 1] = (target | LOWER_CASE) - first;
    if (numbered) this.numbersUsed |= (1 << (source - ZERO)) | (1 << (target - ZERO));
    return undefined;
  }

  finish(puzzle: Puzzle, given: FirstPeg | undefined): MoveList {
    const { length, pegs, named } = this;
    const firstPeg = this.numbered ? (given ?? this.firstPeg(puzzle.rules.pegs)) : null;
    const shift = firstPeg ?? 0;
    const labels = [...this.labels.keys()];
    const counting = length > puzzle.labels.length && labels.length > length;
    const moveNumbers = this.bareLabels && counting && labels.every((label, i) => i === 0 || label === String(i));
    return {
      length,
      firstPeg,
      sourceOf: (i) => pegs[2 * i] - shift,
      targetOf: (i) => pegs[2 * i + 1] - shift,
      labelOf: (i) => (i < named.length && !moveNumbers ? labels[named[i]] : undefined),
    };
  }

  private firstPeg(pegs: number): FirstPeg {
    if (this.numbersUsed & 1) return 0;
    if (this.numbersUsed >> pegs) return 1;
    if (this.customaryFirstPeg !== undefined) return this.customaryFirstPeg;
    throw badInput('the pegs could count from 0 or from 1: say which with `firstPeg`');
  }
}

function grown<T extends Uint8Array | Uint32Array>(old: T, larger: T): T {
  larger.set(old);
  return larger;
}
