// When a diagram gives up. The verdict goes by work, never by the clock, and more work can only harden it. So it is the
// same however often it is asked for, and whatever was asked before.
import { fault } from '../../base/errors.js';
import { sum } from '../../base/lists.js';

const SECONDS_PER_WORK = 7e-7;
/** Small sizes say little of the growth, so a diagram may always take this long, and this share of its rival's time. */
const FREE_SECONDS = 0.015;
const FREE_SHARE = 0.04;
/** The growth is judged over this many sizes, since colours often repeat. */
const SPAN = 3;

/** A diagram that has grown at least this fast for so long, towards work that no memory holds, is not worth finishing. */
const HOPELESS = { growth: 1.5, sizes: 8, spent: 2, left: 1e6 };

const freeSeconds = (rival: number): number => FREE_SECONDS + FREE_SHARE * rival;

/**
 * Throws if the diagram of n sizes, now at work on `size`, is set to take longer than its rival's seconds. `costs` is
 * the work on each size.
 */
export function review(costs: readonly number[], size: number, n: number, rival: number): void {
  const workOf = (from: number, to: number): number => sum(costs.slice(Math.max(0, from), to));
  const span = Math.min(SPAN, Math.floor((size + 1) / 2));
  const [recent, earlier] = [workOf(size + 1 - span, size + 1), workOf(size + 1 - 2 * span, size + 1 - span)];
  const growth = earlier > 0 && recent > earlier ? (recent / earlier) ** (1 / span) : 1;
  const left = SECONDS_PER_WORK * costs[size] * (growth > 1 ? (growth ** (n - size) - 1) / (growth - 1) : n - size);
  const hopeless = left > HOPELESS.left && growth >= HOPELESS.growth && size >= HOPELESS.sizes;
  if (left <= rival && !hopeless) return;
  const spent = SECONDS_PER_WORK * workOf(0, size + 1);
  if (left > rival && spent > freeSeconds(rival)) throw fault('effort', 'the diagram grows too fast');
  if (hopeless && spent > HOPELESS.spent) {
    throw fault('effort', `the diagram grows ${growth.toFixed(1)}-fold with each size, and cannot reach n = ${n}`, 'n');
  }
}

/** Throws once a count has had a fair share of its rival's time. Its growth cannot be foreseen. */
export function reviewCount(work: number, rival: number): void {
  if (SECONDS_PER_WORK * work > 4 * freeSeconds(rival)) throw fault('effort', 'the count by diagram takes too long');
}
