import type { Job } from '../../base/job.js';
import { range } from '../../base/lists.js';
import { lengthOf, type Row } from '../../methods/contraction/contraction.js';
import { GIVEN_SLOTS, type Leg, Legs, NO_BAN, type Route } from '../../methods/contraction/legs.js';
import { formatPeg } from '../../model/move.js';
import type { DiskRules } from '../../model/rules.js';

/** The true length of every leg that one tower's move leads to, at any size. */
export class Lengths {
  readonly whole: Leg;
  /** Mirror images included. */
  readonly all: ReadonlySet<Leg>;
  readonly slotCount: number;
  private readonly legs: Legs;
  private readonly rows: Row[];

  constructor(rules: DiskRules, from: number, to: number) {
    this.legs = new Legs(rules);
    this.whole = this.legs.whole(from, to);
    const all = new Set([this.whole]);
    for (const leg of all) for (const { parts } of this.legs.routes(leg)) for (const part of parts) all.add(part);
    this.all = all;
    this.slotCount = this.legs.towers.length;
    this.rows = [new Array(GIVEN_SLOTS + this.slotCount).fill(0n)];
  }

  row(n: number): Row {
    while (this.rows.length <= n) {
      const below = this.rows[this.rows.length - 1];
      const least = (leg: Leg): bigint | null =>
        this.legs
          .routes(leg)
          .map((route) => lengthOf(route, below))
          .reduce((a, b) => (a === null || (b !== null && b < a) ? b : a), null);
      this.rows.push([...below.slice(0, GIVEN_SLOTS), ...this.legs.towers.map(least)]);
    }
    return this.rows[n];
  }

  at(leg: Leg, n: number): bigint | null {
    return this.row(n)[leg.slot];
  }

  /** How much longer than the leg this route is, with n disks. Null if it cannot be taken. */
  slack(leg: Leg, route: Route, n: number): bigint | null {
    const length = lengthOf(route, this.row(n - 1));
    return length === null ? null : length - (this.at(leg, n) as bigint);
  }

  /** The routes that can be taken with n disks. */
  openRoutes(leg: Leg, n: number): Route[] {
    return this.legs.routes(leg).filter((route) => this.slack(leg, route, n) !== null);
  }

  /** As a certificate names it. */
  tripOf({ from, to, bans }: Leg): string {
    const { colours } = this.legs;
    const gaps = bans.map((ban) => (ban === NO_BAN ? '-' : (colours - ban) % colours));
    return `${formatPeg(from)}${formatPeg(to)} ${gaps.join()}`;
  }
}

/** The legs that have one length once the routes have settled. One of them, with its best route, stands for all. */
export interface Unknown {
  name: string;
  readonly leg: Leg;
  readonly route: Route;
}

/** The best routes, as they seem to settle. Only the checker's verdict makes that certain. */
export interface System {
  readonly settlesAt: number;
  /** Those that the whole tower depends on come first, and it is the first of them. */
  readonly unknowns: readonly Unknown[];
  readonly needed: number;
  /** Undefined for a leg that cannot be made. */
  unknownOf(leg: Leg): Unknown | undefined;
}

const LETTERS = 'pqrstuvwxyz';

/** Takes the routes that are best at `horizon`, where the whole tower must be able to move. */
export async function settle(lengths: Lengths, horizon: number, job: Job): Promise<System> {
  const [bySlot, byLength] = [new Map<number, Unknown>(), new Map<string, Unknown>()];
  const unknowns: Unknown[] = [];
  const bestRoute = (leg: Leg): Route =>
    lengths.openRoutes(leg, horizon).find((route) => lengths.slack(leg, route, horizon) === 0n) as Route;
  const admit = (leg: Leg): void => {
    if (bySlot.has(leg.slot) || lengths.at(leg, horizon) === null) return;
    const key = range(3)
      .map((back) => lengths.at(leg, horizon - back))
      .join();
    if (!byLength.has(key)) {
      unknowns.push({ name: `f${unknowns.length + 1}`, leg, route: bestRoute(leg) });
      byLength.set(key, unknowns[unknowns.length - 1]);
    }
    bySlot.set(leg.slot, byLength.get(key) as Unknown);
  };
  admit(lengths.whole);
  // Detours are named first, which gives Patriot's functions the letters that Gilbert gave them.
  const detoursFirst = (a: Leg, b: Leg): number => bestRoute(b).hops.length - bestRoute(a).hops.length;
  for (const { route } of unknowns) route.parts.toSorted(detoursFirst).forEach(admit);
  const needed = unknowns.length;
  if (needed <= LETTERS.length) for (const [i, unknown] of unknowns.entries()) unknown.name = LETTERS[i];
  lengths.all.forEach(admit);

  const unknownOf = (leg: Leg): Unknown | undefined => bySlot.get(leg.slot);
  const agreesAt = (n: number): boolean =>
    [...lengths.all].every((leg) => {
      const unknown = unknownOf(leg);
      return lengths.at(leg, n) === (unknown ? lengths.at(unknown.leg, n) : null);
    });
  let settlesAt = horizon;
  for (; settlesAt > 1 && agreesAt(settlesAt - 1) && holdAt(unknowns, unknownOf, lengths, settlesAt); settlesAt--) {
    await job.pace();
  }
  return { settlesAt, unknowns, needed, unknownOf };
}

/** Whether these relations give the true lengths at n from those at n − 1. */
export function holdAt(
  unknowns: readonly Unknown[],
  unknownOf: System['unknownOf'],
  lengths: Lengths,
  n: number,
): boolean {
  return unknowns.every(({ leg, route }) => {
    const parts = route.parts.map((part) => (unknownOf(part) as Unknown).leg);
    return lengths.slack(leg, { ...route, parts }, n) === 0n;
  });
}
