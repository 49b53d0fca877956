import { badInput, quote } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import type { Move } from '../../model/move.js';
import type { State } from '../../model/state.js';
import type { Contraction, Row } from './contraction.js';
import { thirdPeg } from './legs.js';

const ROWS_KEPT = 32;

/** Move `k` of the solution that `streamMoves` plays, and the state after it. */
export async function stepAt(contraction: Contraction, k: bigint, job: Job): Promise<{ move: Move; state: State }> {
  const state: number[][] = [[], [], []];
  let [leg, disk, rest] = [contraction.whole, contraction.n, k];
  for await (const lengths of rowsDown(contraction, contraction.firstRow(0n), 0, contraction.n, job)) {
    const [{ pegs, hops, parts }] = contraction.shortestRoutes(leg, disk--);
    let i = 0;
    for (; i < hops.length; i++) {
      const after = rest - (lengths[parts[i].slot] as bigint) - 1n;
      if (after < 0n) break;
      rest = after;
      if (rest === 0n) {
        state[pegs[i + 1]].push(disk);
        while (disk > 0) state[thirdPeg(pegs[i], pegs[i + 1])].push(--disk);
        return { move: hops[i], state };
      }
    }
    state[pegs[i]].push(disk);
    leg = parts[i];
  }
  throw badInput(`the solution has no move ${quote(k)}`);
}

/**
 * The rows from size `high - 1` down to `low`, given the row of `low`. To keep them all would take memory
 * that grows as n², so it keeps a few, and works out again those between.
 */
async function* rowsDown(contraction: Contraction, row: Row, low: number, high: number, job: Job): AsyncGenerator<Row> {
  if (high <= low) return;
  const stride = Math.ceil((high - low) / ROWS_KEPT);
  const kept = [row];
  for (let size = low + 1; low + kept.length * stride < high; size++) {
    row = contraction.rowAbove(row, size);
    if ((size - low) % stride === 0) kept.push(row);
    if (job.due) await job.pace();
  }
  for (let top = kept.pop(); top; top = kept.pop()) {
    const size = low + kept.length * stride;
    if (stride === 1) yield top;
    else yield* rowsDown(contraction, top, size, Math.min(size + stride, high), job);
  }
}
