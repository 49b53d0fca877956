// All that a reader has to trust. It works from the rules, in whole numbers, and imports nothing of the prover's.
import type { Job } from '../../base/job.js';
import type { Bound, Certificate, Cone, Cost, TowerRules } from './certificate.js';

class Flaw extends Error {}

function demand(holds: unknown, flaw: string): asserts holds {
  if (!holds) throw new Flaw(flaw);
}

/** Null if the certificate proves its recurrence for these rules and every n. Otherwise, the first flaw. */
export async function findFlaw(certificate: Certificate, rules: TowerRules, job: Job): Promise<string | null> {
  try {
    const describe = ({ colours, moves, from, to }: TowerRules): string =>
      `colours ${colours}, moves ${moves.join()}, ${from} to ${to}`;
    demand(describe(certificate.rules) === describe(rules), `it is for other rules: ${describe(certificate.rules)}`);
    await check(certificate, rules, job);
    return null;
  } catch (error) {
    if (error instanceof Flaw) return error.message;
    throw error;
  }
}

async function check(certificate: Certificate, rules: TowerRules, job: Job): Promise<void> {
  const { settlesAt, relations, recurrence } = certificate;
  const routes = routesOfTrips(rules);
  const [whole] = routes.keys();
  const nameOf = new Map(Object.entries(certificate.trips));

  // The base of the induction: the true minima, one disk at a time.
  const terms: bigint[] = [];
  let minima = new Map([...routes.keys()].map((trip) => [trip, 0n]));
  for (let n = 1; n <= settlesAt; n++) {
    const below = minima;
    minima = new Map();
    for (const [trip, ways] of routes) {
      const costs = ways.filter(({ parts }) => parts.every((part) => below.has(part))).map((way) => total(way, below));
      if (costs.length > 0) minima.set(trip, costs.reduce(lesser));
    }
    demand(minima.has(whole), `the goal cannot be reached at n = ${n}`);
    terms.push(minima.get(whole) as bigint);
    await job.pace();
  }
  const rows = [new Map(relations.map(({ name, start }) => [name, BigInt(start)]))];
  demand(rows[0].size === relations.length, 'two functions have one name');
  for (const name of [...relations.flatMap(({ parts }) => parts), ...nameOf.values()]) {
    demand(rows[0].has(name), `${name} is not defined`);
  }
  for (const trip of routes.keys()) {
    const name = nameOf.get(trip);
    const claimed = name === undefined ? undefined : rows[0].get(name);
    demand(claimed === minima.get(trip), `the trip ${trip} has another minimum at n = ${settlesAt}`);
  }

  const rowAt = (n: number): Map<string, bigint> => {
    for (let last = rows.length - 1; last < n - settlesAt; last++) {
      rows.push(new Map(relations.map((relation) => [relation.name, total(relation, rows[last])])));
    }
    return rows[n - settlesAt];
  };
  const valueAt = (name: string, n: number): bigint => rowAt(n).get(name) as bigint;
  // Whatever is linear in the functions and 1 obeys a recurrence of this order: so many zeros in a row never end.
  const order = relations.length + 1;

  // The step: on every trip, one route costs what its function says, and no route costs less.
  const key = (name: string, { hops, parts }: Cost): string => JSON.stringify([name, hops, parts.toSorted()]);
  const bounds = new Map(certificate.bounds.map((bound) => [key(bound.name, bound), bound]));
  const isTight = new Map<string, boolean>();
  for (const [trip, ways] of routes) {
    const open = ways.filter(({ parts }) => parts.every((part) => nameOf.has(part)));
    const name = nameOf.get(trip);
    if (name === undefined) {
      demand(open.length === 0, `the trip ${trip} can be made, but has no function`);
      continue;
    }
    const costs = open.map(({ hops, parts }) => ({ hops, parts: parts.map((part) => nameOf.get(part) as string) }));
    for (const cost of costs.filter((each) => !isTight.has(key(name, each)))) {
      const slack: Sequence = (n) => total(cost, rowAt(n - 1)) - valueAt(name, n);
      const tight = everyFrom(settlesAt + 1, order, (n) => slack(n) === 0n);
      const bound = bounds.get(key(name, cost));
      const safe = tight || (bound && staysPositive(slack, bound, certificate, order));
      demand(safe, `nothing shows that ${[...cost.parts, cost.hops].join(' + ')} is never less than ${name}`);
      isTight.set(key(name, cost), tight);
      await job.pace();
    }
    demand(
      costs.some((cost) => isTight.get(key(name, cost))),
      `no route of the trip ${trip} costs ${name}`,
    );
  }
  for (const [i, cone] of certificate.cones.entries()) {
    demand(await mapsIntoItself(cone, job), `cone ${i} is not mapped into itself`);
  }

  // The conclusion.
  const minimum: Sequence = (n) => terms[n - 1] ?? valueAt(nameOf.get(whole) as string, n);
  const { signature, validFrom } = recurrence;
  demand(validFrom > signature.length, 'the recurrence starts before it has terms to use');
  demand(
    everyFrom(1, Math.max(validFrom - 1, recurrence.terms.length), (n) => `${minimum(n)}` === recurrence.terms[n - 1]),
    'the first terms are not the minima',
  );
  demand(obeys(minimum, signature, validFrom, settlesAt + order), 'the minima do not obey the recurrence');
}

type Sequence = (n: number) => bigint;

const lesser = (a: bigint, b: bigint): bigint => (a < b ? a : b);

const total = ({ hops, parts }: Cost, values: ReadonlyMap<string, bigint>): bigint =>
  parts.reduce((sum, part) => sum + (values.get(part) as bigint), BigInt(hops));

function everyFrom(first: number, count: number, holds: (n: number) => boolean): boolean {
  for (let n = first; n < first + count; n++) if (!holds(n)) return false;
  return true;
}

function obeys(sequence: Sequence, signature: readonly string[], first: number, count: number): boolean {
  const weights = signature.map(BigInt);
  const values = Array.from({ length: weights.length + count }, (_, i) => sequence(first - weights.length + i));
  return everyFrom(
    weights.length,
    count,
    (i) => values[i] === weights.reduce((a, c, j) => a + c * values[i - 1 - j], 0n),
  );
}

/**
 * Every trip that the whole tower's leads to, that one first, each with its routes. A route is a walk that repeats
 * no position: the smaller disks make a trip to some peg, then the largest hops between the other two, and so on.
 */
function routesOfTrips({ colours, moves, from, to }: TowerRules): Map<string, Cost[]> {
  const pegs = ['A', 'B', 'C'];
  const routes = new Map<string, Cost[]>([[`${from}${to} -,-,-`, []]]);
  for (const [trip, found] of routes) {
    const [start, goal] = trip;
    const gaps = trip.slice(3).split(',');
    const takes = (peg: string): boolean => gaps[pegs.indexOf(peg)] !== '0';
    const inner = (largest: string, source: string, target: string): string => {
      const grown = gaps.map((gap, i) => (pegs[i] === largest ? 1 : Number(gap) + 1) % colours);
      return `${source}${target} ${grown.map((gap) => (colours === 1 || Number.isNaN(gap) ? '-' : gap)).join()}`;
    };
    const walk = (largest: string, rest: string, parts: string[], seen: string[]): void => {
      if (largest === goal) found.push({ hops: parts.length, parts: [...parts, inner(largest, rest, goal)] });
      for (const next of pegs.filter((peg) => moves.includes(largest + peg) && takes(peg))) {
        const aside = pegs.find((peg) => peg !== largest && peg !== next) as string;
        const positions = [largest + aside, next + aside];
        if (positions.some((position) => seen.includes(position))) continue;
        walk(next, aside, [...parts, inner(largest, rest, aside)], [...seen, ...positions]);
      }
    };
    if (takes(start)) walk(start, start, [], []);
    for (const part of found.flatMap(({ parts }) => parts)) if (!routes.has(part)) routes.set(part, []);
  }
  return routes;
}

/** The slack is not negative up to `from`. There it obeys its cone's recurrence, and has `power` ratios in range. */
function staysPositive(slack: Sequence, bound: Bound, { cones, settlesAt }: Certificate, order: number): boolean {
  const [cone, from] = [cones.at(bound.cone), bound.from];
  if (!cone || from <= settlesAt) return false;
  const [low, high, scale] = [cone.low, cone.high, cone.scale].map(BigInt);
  const inRange = (now: bigint, next: bigint): boolean => low * now <= scale * next && scale * next <= high * now;
  return (
    everyFrom(settlesAt + 1, from - settlesAt, (n) => slack(n) >= 0n) &&
    obeys(slack, cone.signature, from + cone.signature.length, order) &&
    everyFrom(from, cone.power, (n) => inRange(slack(n), slack(n + 1)))
  );
}

/** Whether ratios in range across the window s(0), …, s(d−1), with s(0) ≥ 0, put s(power + 1)/s(power) in range. */
async function mapsIntoItself(cone: Cone, job: Job): Promise<boolean> {
  const [low, high, scale] = [cone.low, cone.high, cone.scale].map(BigInt);
  const weights = cone.signature.map(BigInt).reverse();
  const last = weights.length - 1;
  if (last < 0 || cone.power < last || low < 0n || scale <= 0n) return false;
  // A term as a combination of the window, and the same for the term after it.
  const after = (term: bigint[]): bigint[] => weights.map((c, i) => (term[i - 1] ?? 0n) + c * term[last]);
  let term = weights.map((_, i) => (i === 0 ? 1n : 0n)) as bigint[];
  for (let n = 0; n < cone.power; n++) {
    term = after(term);
    if (job.due) await job.pace();
  }
  const next = after(term);
  // The least value of a combination over the cone, times a positive number: each ratio takes its worse end.
  const least = (combination: bigint[]): bigint =>
    combination.reduceRight((rest, c, i) => c * scale ** BigInt(last - i) + lesser(low * rest, high * rest), 0n);
  return (
    least(next.map((c, i) => scale * c - low * term[i])) >= 0n &&
    least(next.map((c, i) => high * term[i] - scale * c)) >= 0n
  );
}
