import { pastLimit } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import { range } from '../../base/lists.js';
import type { DiskRules } from '../../model/rules.js';
import type { State } from '../../model/state.js';
import { AS_GIVEN, GIVEN_SLOTS, type Leg, Legs, type Route } from './legs.js';

/** A number for each slot, at one size. Null where the leg cannot be made. */
export type Row = readonly (bigint | null)[];

/** The limit on the sum, over all sizes, of the size times the number of legs: a few minutes of additions. */
const MAX_WORK = 5e11;

/** The legs that a problem needs at each size, and which of their routes are shortest. */
export class Contraction {
  readonly n: number;
  /** The leg of all the disks. */
  readonly whole: Leg;
  private readonly legs: Legs;
  /** The peg of each disk. */
  private readonly start: Uint8Array;
  private readonly goal: Uint8Array;
  /** By size: the legs with an end that is no tower, and how many of `legs.towers` are needed. */
  private readonly given: (readonly Leg[])[];
  private readonly towerCounts: Uint32Array;
  /** By size, where its slots begin in `shortest`, which has a bit for each shortest route. */
  private readonly offsets: Uint32Array;
  private shortest = new Uint8Array();

  private constructor(rules: DiskRules, start: State, goal: State) {
    this.n = rules.n;
    this.legs = new Legs(rules);
    this.start = pegsOfDisks(start, rules.n);
    this.goal = pegsOfDisks(goal, rules.n);
    const [from, to] = [endOf(start, rules.n), endOf(goal, rules.n)];
    this.whole = this.legs.whole(rules.n, from, to === from ? AS_GIVEN : to);
    this.given = new Array(rules.n + 1);
    this.towerCounts = new Uint32Array(rules.n + 1);
    this.offsets = new Uint32Array(rules.n + 1);
  }

  /** Finds the legs, from the largest size down. Their lengths then come from the smallest up, by `rowAbove`. */
  static async plan(rules: DiskRules, start: State, goal: State, job: Job): Promise<Contraction> {
    const contraction = new Contraction(rules, start, goal);
    await contraction.findLegs(job);
    return contraction;
  }

  /** The same for two towers on different pegs, with the leg of all the disks for n = 1, 2, …, until those repeat. */
  static async planEverySize(rules: DiskRules, start: State, goal: State, job: Job): Promise<[Contraction, Leg[]]> {
    const contraction = new Contraction(rules, start, goal);
    const { legs, whole } = contraction;
    const wholes = range(legs.floors.period).map((i) => legs.whole(i + 1, whole.from, whole.to));
    await contraction.findLegs(job);
    return [contraction, wholes];
  }

  private async findLegs(job: Job): Promise<void> {
    const { towers } = this.legs;
    let given = this.whole.slot < GIVEN_SLOTS ? [this.whole] : [];
    let [opened, slots] = [0, 0];
    for (let size = this.n; size >= 0; size--) {
      this.given[size] = given;
      this.towerCounts[size] = towers.length;
      this.offsets[size] = slots;
      slots += GIVEN_SLOTS + towers.length;
      if (size === 0) break;
      if ((towers.length * size ** 2) / 2 > MAX_WORK) {
        throw pastLimit(
          `n = ${this.n} is past the limit of contraction with so many colours: try a smaller \`n\``,
          'n',
        );
      }
      for (; opened < this.towerCounts[size]; opened++) this.legs.routes(towers[opened]);
      given = this.givenParts(given, size);
      if (job.due) await job.pace();
    }
    this.shortest = new Uint8Array(slots);
  }

  private givenParts(legs: readonly Leg[], size: number): Leg[] {
    const found: Leg[] = [];
    for (const leg of legs) {
      for (const { parts } of this.routes(leg, size)) {
        for (const part of parts) if (part.slot < GIVEN_SLOTS && !found.includes(part)) found.push(part);
      }
    }
    return found;
  }

  private routes(leg: Leg, size: number): readonly Route[] {
    const first = leg.from === AS_GIVEN ? this.start[size - 1] : leg.from;
    const last = leg.to === AS_GIVEN ? this.goal[size - 1] : leg.to;
    return this.legs.routes(leg, first, last);
  }

  /** A row of one value: with no disks, every leg has the length 0, and one solution. */
  firstRow(value: bigint): Row {
    return new Array(GIVEN_SLOTS + this.towerCounts[0]).fill(value);
  }

  /** A row for `size` disks, from a value for each of its legs. */
  row(size: number, value: (leg: Leg) => bigint | null): Row {
    const row = new Array(GIVEN_SLOTS + this.towerCounts[size]).fill(null);
    for (const leg of this.given[size]) row[leg.slot] = value(leg);
    const { towers, floors } = this.legs;
    const phase = (size - 1) % floors.period;
    for (let i = 0; i < this.towerCounts[size]; i++) {
      if (towers[i].floors[0].phase === phase) row[GIVEN_SLOTS + i] = value(towers[i]);
    }
    return row;
  }

  /** The lengths for `size` disks, from those for one fewer. Notes the shortest routes on the way. */
  rowAbove(below: Row, size: number): Row {
    return this.row(size, (leg) => {
      let least: bigint | null = null;
      let [bits, bit] = [0, 1];
      for (const route of this.routes(leg, size)) {
        const length = lengthOf(route, below);
        if (length !== null && (least === null || length < least)) [least, bits] = [length, bit];
        else if (length !== null && length === least) bits |= bit;
        bit *= 2;
      }
      this.shortest[this.offsets[size] + leg.slot] = bits;
      return least;
    });
  }

  /** Known once `rowAbove` has reached `size`. The solution that is played takes the first of them. */
  shortestRoutes(leg: Leg, size: number): Route[] {
    const bits = this.shortest[this.offsets[size] + leg.slot];
    return this.routes(leg, size).filter((_, i) => (bits >> i) & 1);
  }
}

const HOP_COUNTS = [0n, 1n, 2n, 3n];

export function lengthOf({ hops, parts }: Route, below: Row): bigint | null {
  let length = HOP_COUNTS[hops.length];
  for (const { slot } of parts) {
    const part = below[slot];
    if (part === null) return null;
    length += part;
  }
  return length;
}

function pegsOfDisks(state: State, n: number): Uint8Array {
  const pegs = new Uint8Array(n);
  for (const [peg, stack] of state.entries()) for (const disk of stack) pegs[disk] = peg;
  return pegs;
}

function endOf(state: State, n: number): number {
  const peg = state.findIndex((stack) => stack.length === n);
  return peg < 0 ? AS_GIVEN : peg;
}
