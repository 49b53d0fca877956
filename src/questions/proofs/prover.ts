import { runFailed } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import { range } from '../../base/lists.js';
import { fits, leastRecurrence, type Recurrence } from '../../math/algebra/recurrence.js';
import type { Route } from '../../methods/contraction/legs.js';
import {
  type Bound,
  type Certificate,
  type Cone,
  type Cost,
  FORMAT,
  LIMITS,
  type Relation,
  VERSION,
} from './certificate.js';
import { findFlaw } from './checker.js';
import { entryInto, findCone } from './cone.js';
import { holdAt, Lengths, type System, settle, type Unknown } from './system.js';
import { type TowerTask, towerRulesOf } from './tower-task.js';

/** What the checker has accepted. */
export interface Proof {
  readonly certificate: Certificate;
  /** The least recurrence of the fewest moves. */
  readonly recurrence: Recurrence;
  /** The relations that the whole tower depends on, with their values at n = `startsAt`, and a trip for each. */
  readonly relations: readonly (Relation & { trip: string })[];
  readonly startsAt: number;
}

/** How long the routes may take to settle. */
const SETTLING = 20;

/** Finds and proves the recurrence of the fewest moves. Null if the goal gets out of reach, or no proof is found. */
export async function prove(task: TowerTask, job: Job): Promise<Proof | null> {
  if (towerRulesOf(task).colours > LIMITS.colours) return null;
  const lengths = new Lengths(task.rules, task.from, task.to);
  // Twice the order of any recurrence that the settled system can have.
  const horizon = 2 * (SETTLING + lengths.slotCount + 1);
  const terms: bigint[] = [];
  for (let n = 1; n <= horizon; n++) {
    const term = lengths.at(lengths.whole, n);
    if (term === null) return null;
    terms.push(term);
    await job.pace();
  }
  const system = await settle(lengths, horizon, job);
  const { settlesAt, unknowns, unknownOf } = system;
  const recurrence = await leastRecurrence(terms, job);
  const positivity = settlesAt <= SETTLING && (await boundSlacks(lengths, system, horizon, job));
  if (!recurrence || !positivity) return null;

  const relationAt = (n: number, { name, leg, route }: Unknown): Relation => ({
    name,
    start: `${lengths.at(leg, n)}`,
    ...costOf(route, system),
  });
  const { signature, validFrom } = recurrence;
  const certificate: Certificate = {
    format: FORMAT,
    version: VERSION,
    rules: towerRulesOf(task),
    recurrence: { signature: signature.map(String), validFrom, terms: terms.slice(0, validFrom - 1).map(String) },
    settlesAt,
    relations: unknowns.map((unknown) => relationAt(settlesAt, unknown)),
    trips: Object.fromEntries(
      [...lengths.all].filter(unknownOf).map((leg) => [lengths.tripOf(leg), (unknownOf(leg) as Unknown).name]),
    ),
    ...positivity,
  };
  const flaw = await findFlaw(certificate, certificate.rules, job);
  if (flaw) throw runFailed(`the checker rejects the proof that was found: ${flaw}`);

  const needed = unknowns.slice(0, system.needed);
  let startsAt = settlesAt;
  while (startsAt > 1 && holdAt(needed, unknownOf, lengths, startsAt)) startsAt--;
  const relations = needed.map((unknown) => ({ ...relationAt(startsAt, unknown), trip: lengths.tripOf(unknown.leg) }));
  return { certificate, recurrence, relations, startsAt };
}

const costOf = ({ hops, parts }: Route, { unknownOf }: System): Cost => ({
  hops: hops.length,
  parts: parts.map((part) => (unknownOf(part) as Unknown).name),
});

/** A cone for the slack of each route that is not among the best. Slacks with one recurrence share a cone. */
async function boundSlacks(
  lengths: Lengths,
  system: System,
  horizon: number,
  job: Job,
): Promise<{ cones: Cone[]; bounds: Bound[] } | null> {
  const first = system.settlesAt + 1;
  const cones: Cone[] = [];
  const bounds: Bound[] = [];
  const seen = new Set<string>();
  for (const leg of lengths.all) {
    for (const route of lengths.openRoutes(leg, horizon)) {
      const { name } = system.unknownOf(leg) as Unknown;
      const cost = costOf(route, system);
      const key = [name, ...cost.parts.toSorted()].join();
      if (seen.has(key)) continue;
      seen.add(key);
      const slack = (n: number): bigint => lengths.slack(leg, route, n) as bigint;
      const terms = range(horizon - system.settlesAt).map((i) => slack(first + i));
      if (terms.every((term) => term === 0n)) continue;

      const known = cones.map(({ signature }) => ({
        signature: signature.map(BigInt),
        validFrom: signature.length + 1,
      }));
      const recurrence = known.find((each) => fits(each, terms)) ?? (await leastRecurrence(terms, job));
      if (!recurrence) return null;
      const text = recurrence.signature.join();
      const cone = cones.find(({ signature }) => signature.join() === text) ?? findCone(recurrence.signature);
      const from = cone && entryInto(cone, slack, first + recurrence.validFrom - 1 - recurrence.signature.length);
      if (!cone || from === null) return null;
      if (!cones.includes(cone)) cones.push(cone);
      bounds.push({ name, ...cost, cone: cones.indexOf(cone), from });
      await job.pace();
    }
  }
  return { cones, bounds };
}
