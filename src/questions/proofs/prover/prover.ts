import { PegwiseError, runFailed } from '../../../base/errors.js';
import type { Job } from '../../../base/job.js';
import { range } from '../../../base/lists.js';
import { leastRecurrence, type Recurrence } from '../../../math/algebra/recurrence.js';
import { compileTable } from '../../../model/rule-table.js';
import {
  type Bound,
  type Certificate,
  type Cost,
  FORMAT,
  type Induction,
  LIMITS,
  type Plan,
  type Sign,
  type Subject,
  type TowerCertificate,
  type TowerRules,
} from '../certificate.js';
import { findFlaw } from '../checker/checker.js';
import { readCertificate } from '../read.js';
import { periodOf, towerRulesOf } from '../subject.js';
import type { Network } from './network.js';
import { findPlans } from './plans.js';
import { Signs } from './signs.js';
import { costOf, lengthsOf, System, TooFar, type Unknown } from './system.js';
import { tableNetwork } from './table-network.js';
import { towerNetwork } from './tower-network.js';

/** What the checker has accepted. */
export interface Proof {
  readonly certificate: Certificate;
  /** The least recurrence of the fewest moves. */
  readonly recurrence: Recurrence;
  /** The relations that the puzzle depends on, each with a trip that it counts, and its first value from `startsAt` on. */
  readonly relations: readonly (Cost & { name: string; at: number; start: bigint; trip: string })[];
  readonly startsAt: number;
}

/** An induction that is still to be checked. */
interface Draft {
  readonly system: System;
  readonly induction: Induction;
  readonly recurrence: Recurrence;
  /** Format 1 has a bound for each route, with the name of its trip. Format 2 has one for each new sequence. */
  readonly bounds: (Bound & { name?: string; isNew: boolean })[];
}

/** The best ways may repeat only after several of the table's periods, and may take many such to settle. */
const ATTEMPTS = [
  { repeats: 1, periods: 24 },
  { repeats: 2, periods: 24 },
  { repeats: 3, periods: 24 },
  { repeats: 1, periods: 96 },
  { repeats: 4, periods: 48 },
  { repeats: 6, periods: 48 },
];

/** Finds and proves the recurrence of the fewest moves. Null if the goal gets out of reach, or no proof is found. */
export async function prove(table: Subject, job: Job): Promise<Proof | null> {
  try {
    const rules = towerRulesOf(table);
    return await (rules ? proveTower(rules, job) : proveTable(table, job));
  } catch (error) {
    if (error instanceof TooFar) return null;
    throw error;
  }
}

async function proveTower(rules: TowerRules, job: Job): Promise<Proof | null> {
  const draft = await draftOf(towerNetwork(rules), ATTEMPTS[0].periods, job);
  return typeof draft === 'string' ? null : checked(inFormat1(draft, rules), draft, job);
}

async function proveTable(table: Subject, job: Job): Promise<Proof | null> {
  const { start, goals } = compileTable(table);
  const period = periodOf([start, ...goals]);
  const mayRelax = period === 1 && !table.rests && !table.turns && !table.accepts;
  for (const sizes of mayRelax ? [Infinity, 1, 2] : [Infinity]) {
    const draft = await firstDraft(table, period, sizes, job);
    if (!draft) continue;
    const certificate = { ...draft.induction, version: 2, table } as const;
    if (sizes === Infinity) return checked(certificate, draft, job);
    const isSolution = async (plans: Plan[]): Promise<boolean> =>
      !(await findFlaw({ ...certificate, relaxed: { sizes, plans } }, job));
    const plans = await findPlans(table, draft.system, isSolution, job);
    if (plans) return proofOf({ ...certificate, relaxed: { sizes, plans } }, draft);
  }
  return null;
}

async function firstDraft(table: Subject, period: number, sizes: number, job: Job): Promise<Draft | null> {
  for (const { repeats, periods } of ATTEMPTS.filter((each) => each.repeats * period <= LIMITS.period)) {
    const network = await tableNetwork(table, repeats * period, sizes, job);
    if (!network) break;
    const draft = await draftOf(network, periods, job);
    if (draft === 'unreachable') break;
    if (draft !== 'unsettled') return draft;
  }
  return null;
}

/** Takes the ways that are best after so many periods. */
async function draftOf(network: Network, periods: number, job: Job): Promise<Draft | 'unreachable' | 'unsettled'> {
  const { period, wholes, trips } = network;
  const rows = await lengthsOf(network, periods * period, job);
  if (!rows) return 'unreachable';
  const system = new System(network, rows);
  const slacks = await system.slacks(job);
  const settlesAt = system.settlesAt(slacks);
  if (settlesAt > 0.7 * periods * period) return 'unsettled';

  const signs = new Signs(system.order, job);
  const bounds: Draft['bounds'] = [];
  const seen = new Map<string, Sign[]>();
  for (const { phase, cost, than, unknown } of slacks) {
    const first = firstIn(phase, period, settlesAt + 1);
    const sequence = (j: number): bigint =>
      system.total(cost, first + j * period) - system.total(than, first + j * period);
    const terms = range(system.order).map(sequence);
    if (terms.every((term) => term === 0n)) continue;
    const key = `${phase} ${terms.map((term) => term.toString(32))}`;
    const found = seen.get(key) ?? (await signs.find(sequence));
    if (!found) return 'unsettled';
    bounds.push({
      phase,
      ...costOf(cost),
      than: costOf(than),
      signs: found,
      name: unknown?.name,
      isNew: !seen.has(key),
    });
    seen.set(key, found);
  }

  // Twice as many terms as the recurrence can leave free.
  const terms = range(2 * (settlesAt + period * system.order)).map((i) => {
    const whole = wholes[(i + 1) % period];
    return rows[i + 1]?.[whole.id] ?? system.at(system.unknownOf(whole) as Unknown, i + 1);
  });
  const recurrence = await leastRecurrence(terms, job);
  if (!recurrence) return 'unsettled';
  const { signature, validFrom } = recurrence;
  const induction: Induction = {
    format: FORMAT,
    recurrence: { signature: signature.map(String), validFrom, terms: terms.slice(0, validFrom - 1).map(String) },
    period,
    settlesAt,
    relations: system.unknowns.map(({ name, trip: { chart }, values, relation }) => ({
      name,
      phase: chart.phase,
      ...(chart.phase === settlesAt % period && { start: `${values[settlesAt]}` }),
      ...costOf(relation),
    })),
    trips: Object.fromEntries(
      trips.flatMap((trip) => (system.unknownOf(trip) ? [[trip.name, (system.unknownOf(trip) as Unknown).name]] : [])),
    ),
    cones: signs.cones,
    bounds: bounds.flatMap(({ name, isNew, ...bound }) => (isNew ? bound : [])),
  };
  return { system, induction, recurrence, bounds };
}

/** The first n in the phase, from `least` on. */
const firstIn = (phase: number, period: number, least: number): number =>
  least + ((phase + period - (least % period)) % period);

function inFormat1({ induction, bounds }: Draft, rules: TowerRules): TowerCertificate {
  const { format, recurrence, settlesAt, relations, trips, cones } = induction;
  return {
    format,
    version: 1,
    rules,
    recurrence,
    settlesAt,
    relations: relations.map(({ name, start, hops, parts }) => ({ name, start: start as string, hops, parts })),
    trips,
    cones,
    bounds: bounds.map(({ name, hops, parts, signs: [{ cone, from }] }) => ({
      name: name as string,
      hops,
      parts,
      cone: cone as number,
      from: settlesAt + 1 + from,
    })),
  };
}

async function checked(certificate: Certificate, draft: Draft, job: Job): Promise<Proof | null> {
  const flaw = await findFlaw(certificate, job);
  if (flaw) throw runFailed(`the checker rejects the proof that was found: ${flaw}`);
  return proofOf(certificate, draft);
}

/** Null if the certificate is too large to be read back. */
function proofOf(certificate: Certificate, { system, recurrence }: Draft): Proof | null {
  try {
    readCertificate(certificate);
  } catch (error) {
    if (error instanceof PegwiseError) return null;
    throw error;
  }
  let startsAt = certificate.settlesAt;
  while (startsAt > 1 && system.holdAt(system.needed, startsAt)) startsAt--;
  const relations = system.needed.map((unknown) => {
    const { name, trip, relation } = unknown;
    const at = firstIn(trip.chart.phase, system.network.period, startsAt);
    return { name, ...costOf(relation), at, start: system.at(unknown, at), trip: trip.name };
  });
  return { certificate, recurrence, relations, startsAt };
}
