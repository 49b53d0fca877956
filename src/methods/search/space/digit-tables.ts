import { range } from '../../../base/lists.js';
import { type Move, moveOf, reverseOf, sourceOf, targetOf } from '../../../model/move.js';
import type { DiskRules } from '../../../model/rules.js';
import { applyMove, type State, stateKey } from '../../../model/state.js';
import { mapMove, mapState, type Symmetry } from '../../../model/symmetry.js';

/** The digit has no disk on either peg, so the move is a larger disk's. */
export const FREE = -1;
/** The digit has a disk on one of the pegs, but cannot make the move. */
export const BLOCKED = -2;

/**
 * A digit says where the disks of one size lie: a peg, or in Crowd one of the placements of three disks.
 *
 * A channel is a move. With one disk to a size it is both moves between two pegs, as a state allows only one.
 */
export class Digits {
  /** Each value, as a state of the smallest size. */
  readonly placements: readonly State[];
  readonly channels: readonly Move[];
  /** By channel and value: the value after the move, FREE or BLOCKED. */
  readonly steps: readonly Int16Array[];
  readonly #values: Map<string, number>;
  readonly #images = new Map<Symmetry, Uint16Array>();

  constructor(private readonly rules: DiskRules) {
    this.placements = placementsOf(rules);
    this.#values = new Map(this.placements.map((placement, value) => [stateKey(placement), value]));
    this.channels = [...new Set(rules.moves.map((move) => this.#channelMove(move)))].sort((a, b) => a - b);
    this.steps = this.channels.map((channel) => Int16Array.from(this.placements, (each) => this.#step(each, channel)));
  }

  get radix(): number {
    return this.placements.length;
  }

  /** A state's digits, from the smallest size. */
  of(state: State): number[] {
    const { n, looks: stacks } = this.rules;
    if (stacks === 1) {
      const digits = new Array<number>(n);
      for (const [peg, disks] of state.entries()) for (const disk of disks) digits[disk] = peg;
      return digits;
    }
    const ofSize = (size: number): State =>
      state.map((disks) => disks.map((disk) => disk - size * stacks).filter((disk) => disk >= 0 && disk < stacks));
    return range(n).map((size) => this.#valueOf(ofSize(size)));
  }

  stateOf(digits: readonly number[]): State {
    const state = range(this.rules.pegs).map((): number[] => []);
    for (let size = digits.length - 1; size >= 0; size--) {
      for (const [peg, disks] of this.placements[digits[size]].entries()) {
        for (const disk of disks) state[peg].push(size * this.rules.looks + disk);
      }
    }
    return state;
  }

  /** The `count` digits of a number, from the lowest. */
  split(number: number, count: number): number[] {
    return range(count).map((i) => Math.floor(number / this.radix ** i) % this.radix);
  }

  join(digits: readonly number[]): number {
    return digits.reduceRight((number, digit) => number * this.radix + digit, 0);
  }

  /** For every number of `count` digits: that number after the channel's move, FREE or BLOCKED. */
  stepTable(channel: number, count: number): Int32Array {
    const { radix } = this;
    const step = this.steps[channel];
    let table = Int32Array.of(FREE);
    for (let size = 1, done = 0; done < count; done++, size *= radix) {
      const longer = new Int32Array(size * radix);
      for (let top = 0; top < radix; top++) {
        for (let rest = 0; rest < size; rest++) {
          const after = table[rest];
          const byTop = step[top] < 0 ? step[top] : step[top] * size + rest;
          longer[top * size + rest] = after === FREE ? byTop : after === BLOCKED ? BLOCKED : top * size + after;
        }
      }
      table = longer;
    }
    return table;
  }

  image(symmetry: Symmetry): Uint16Array {
    let image = this.#images.get(symmetry);
    if (!image) {
      image = Uint16Array.from(this.placements, (placement) =>
        this.#valueOf(mapState(this.rules, symmetry, placement)),
      );
      this.#images.set(symmetry, image);
    }
    return image;
  }

  mapChannel(symmetry: Symmetry, channel: number): number {
    return this.channels.indexOf(this.#channelMove(mapMove(symmetry, this.channels[channel])));
  }

  #channelMove(move: Move): Move {
    return this.rules.looks === 1 ? Math.min(move, reverseOf(move)) : move;
  }

  #valueOf(placement: State): number {
    return this.#values.get(stateKey(placement)) as number;
  }

  #step(placement: State, channel: Move): number {
    const [a, b] = [sourceOf(channel), targetOf(channel)];
    if (placement[a].length + placement[b].length === 0) return FREE;
    const move = placement[a].length > 0 ? channel : moveOf(b, a);
    const allowed = this.#channelMove(move) === channel && this.rules.moves.includes(move);
    return allowed ? this.#valueOf(applyMove(this.rules, placement, move)) : BLOCKED;
  }
}

/** With one disk to a size, placement p is the disk on peg p. */
function placementsOf({ pegs, looks: stacks }: DiskRules): State[] {
  const withDisk = (state: State, disk: number): State[] =>
    state.flatMap((disks, peg) => range(disks.length + 1).map((at) => state.with(peg, disks.toSpliced(at, 0, disk))));
  return range(stacks).reduce<State[]>(
    (states, disk) => states.flatMap((state) => withDisk(state, disk)),
    [range(pegs).map(() => [])],
  );
}
