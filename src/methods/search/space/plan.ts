import { pastLimit } from '../../../base/errors.js';
import { factorial, range } from '../../../base/lists.js';
import { sourceOf, targetOf } from '../../../model/move.js';
import { type BallRules, type DiskRules, type Rules, stateBound } from '../../../model/rules.js';
import { isComplete } from '../../../model/traits.js';
import { cycleOf } from '../one-goal.js';
import { BallSpace } from './ball-space.js';
import { DiskSpace } from './disk-space.js';
import type { Plan, Space } from './space.js';

/** Bounds on a plan. Tests lower them, so that small puzzles cross every kind of border. */
export interface PlanLimits {
  readonly tileBits: number;
  /** The most tiles to a shard. Two full lists of them must fit a slab. */
  readonly shardTiles: number;
  /** Overrides the choice of `Plan.fills` for disks. */
  readonly fills?: boolean;
}

export const PLAN_LIMITS: PlanLimits = { tileBits: 512, shardTiles: 100_000 };

/** A dense shard should stay in a core's own cache. */
const SHARD_BYTES = 1.3e6;
/** Their routes are 16 bits wide. */
const MOST_DISK_TILES = 65_000;
/** Fewer shards than this share badly among threads, and hide symmetry inside them. */
const ENOUGH_SHARDS = 150;
/** With fewer tiles than this, a shard's bookkeeping costs more than its states. */
const ENOUGH_TILES = 500;

/** The same for any thread count, so that a checkpoint resumes with any. */
export function choosePlan(rules: Rules, symmetries: number, limits: PlanLimits): Plan {
  return rules.kind === 'disks' ? planDisks(rules, symmetries, limits) : planBalls(rules, limits);
}

export const spaceOf = (plan: Plan): Space =>
  plan.rules.kind === 'disks' ? new DiskSpace(plan as Plan<DiskRules>) : new BallSpace(plan as Plan<BallRules>);

function planDisks(rules: DiskRules, symmetries: number, limits: PlanLimits): Plan {
  const radix = Number(stateBound({ ...rules, n: 1 }));
  // The largest disk always belongs to the shard, so that a key tells whether it has moved.
  const inside = Math.max(0, rules.n - 1);
  const tileBits = Math.min(limits.tileBits, radix === 3 ? 128 : 512);
  let bitDigits = 0;
  while (bitDigits < inside && radix ** (bitDigits + 1) <= tileBits) bitDigits++;

  const mostTiles = Math.min(
    limits.shardTiles,
    MOST_DISK_TILES,
    SHARD_BYTES / (16 * Math.ceil(radix ** bitDigits / 128)),
  );
  const worthGrowing = (digits: number): boolean =>
    radix ** digits < ENOUGH_TILES || radix ** (rules.n - bitDigits - digits - 1) / symmetries >= ENOUGH_SHARDS;
  let tileDigits = 0;
  while (bitDigits + tileDigits < inside && radix ** (tileDigits + 1) <= mostTiles && worthGrowing(tileDigits))
    tileDigits++;
  return { rules, bitDigits, tileDigits, fills: limits.fills ?? fillsQuickly(rules) };
}

function fillsQuickly(rules: DiskRules): boolean {
  const connected = rules.looks === 1 ? isStronglyConnected(rules) : isComplete(rules);
  // With more pegs, all joined, most of the work is at the borders, where a symmetry moves the states one by one.
  return connected && cycleOf(rules) === 1 && (rules.pegs <= 4 || !isComplete(rules));
}

function isStronglyConnected({ pegs, moves }: DiskRules): boolean {
  return range(pegs).every((start) => {
    const reached = new Set([start]);
    for (const peg of reached) for (const move of moves) if (sourceOf(move) === peg) reached.add(targetOf(move));
    return reached.size === pegs;
  });
}

function planBalls(rules: BallRules, limits: PlanLimits): Plan {
  const shapes = Number(stateBound(rules) / factorial(rules.n));
  if (shapes > PLAN_LIMITS.shardTiles) {
    throw pastLimit(
      `these pegs hold the balls in ${shapes} shapes, and a search takes at most ${PLAN_LIMITS.shardTiles}`,
    );
  }
  const patterns = (light: number): number =>
    Number(factorial(rules.n) / factorial(light) / factorial(rules.n - light));
  const fits = (light: number): boolean =>
    factorial(light) <= Math.min(limits.tileBits, 128) && shapes * patterns(light) <= limits.shardTiles;
  return {
    rules,
    bitDigits: [5, 4, 3, 2].find((light) => light <= rules.n && fits(light)) ?? 0,
    tileDigits: 0,
    fills: false,
  };
}
