import type { Job } from '../../base/job.js';
import type { Move } from '../../model/move.js';
import type { Contraction } from './contraction.js';
import type { Leg } from './legs.js';

/** A leg of up to this many disks is written out once and then copied. It has fewer than 3^7 moves. */
const BLOCK_SIZE = 7;
const BATCH_LENGTH = 1 << 16;

/** The moves of one optimal solution, in batches that share a buffer. */
export async function* streamMoves(contraction: Contraction, distance: bigint, job: Job): AsyncGenerator<Uint8Array> {
  const blockOf = blockWriter(contraction);
  const batch = new Uint8Array(distance < BATCH_LENGTH ? Number(distance) : BATCH_LENGTH);
  const pending: (Move | [Leg, number])[] = [[contraction.whole, contraction.n]];
  let length = 0;
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next !== 'number' && next[1] > BLOCK_SIZE) {
      const [{ hops, parts }] = contraction.shortestRoutes(...next);
      for (let i = hops.length; i >= 0; i--) {
        pending.push([parts[i], next[1] - 1]);
        if (i > 0) pending.push(hops[i - 1]);
      }
      continue;
    }
    const block = typeof next === 'number' ? [next] : blockOf(...next);
    if (length + block.length > batch.length) {
      yield batch.subarray(0, length);
      length = 0;
      await job.pace();
    }
    batch.set(block, length);
    length += block.length;
  }
  if (length > 0) yield batch.subarray(0, length);
}

function blockWriter(contraction: Contraction): (leg: Leg, size: number) => Uint8Array {
  const blocks = new Map<Leg, Uint8Array[]>();
  return function blockOf(leg, size) {
    const bySize = blocks.get(leg) ?? [new Uint8Array()];
    blocks.set(leg, bySize);
    if (!bySize[size]) {
      const [{ hops, parts }] = contraction.shortestRoutes(leg, size);
      const inner = parts.map((part) => blockOf(part, size - 1));
      const block = new Uint8Array(inner.reduce((total, { length }) => total + length, hops.length));
      let length = 0;
      for (const [i, part] of inner.entries()) {
        block.set(part, length);
        length += part.length;
        if (i < hops.length) block[length++] = hops[i];
      }
      bySize[size] = block;
    }
    return bySize[size];
  };
}

/** The first move of a solution is the first hop of the smallest disk that has one in the opening legs. */
export async function firstMoves(contraction: Contraction, job: Job): Promise<Move[]> {
  let openings: { leg: Leg; hop?: Move }[] = [{ leg: contraction.whole }];
  for (let size = contraction.n; size > 0; size--) {
    const inner: typeof openings = [];
    for (const opening of openings) {
      for (const { parts, hops } of contraction.shortestRoutes(opening.leg, size)) {
        const [leg, hop] = [parts[0], hops[0] ?? opening.hop];
        if (!inner.some((known) => known.leg === leg && known.hop === hop)) inner.push({ leg, hop });
      }
    }
    openings = inner;
    if (job.due) await job.pace();
  }
  return [...new Set(openings.flatMap(({ hop }) => hop ?? []))].sort((a, b) => a - b);
}
