import { range, sum } from '../../base/lists.js';
import { type Cone, LIMITS } from './certificate.js';

const MAX_DIGITS = 10;

/**
 * A cone round the dominant eigenvector of a recurrence, and a power that should map it into itself. Null without a
 * simple dominant root. The search is in floating point, with room to spare: the checker decides, exactly.
 */
export function findCone(signature: readonly bigint[]): Cone | null {
  const weights = signature.map(Number);
  const root = largestRoot(weights);
  // Dividing term n by root^n makes the dominant eigenvector all ones.
  const scaled = weights.map((c, i) => c / root ** (i + 1)).reverse();
  const after = (term: number[]): number[] => scaled.map((c, i) => (term[i - 1] ?? 0) + c * term[term.length - 1]);
  for (let digits = 1; digits <= MAX_DIGITS; digits++) {
    const scale = 10 ** digits;
    const [low, high] = [Math.round(root * scale) - 1, Math.round(root * scale) + 1];
    const [under, over] = [low / scale / root, high / scale / root];
    const strays = scaled.map((_, i) => Math.max(over ** i - 1, 1 - under ** i));
    const isSafe = (face: number[]): boolean => sum(face) > 1.1 * sum(face.map((c, i) => Math.abs(c) * strays[i]));
    let term = range(scaled.length).map((i) => Number(i === scaled.length - 1));
    for (let power = scaled.length - 1; power <= LIMITS.size; power++) {
      const next = after(term);
      const faces = [next.map((c, i) => c - under * term[i]), next.map((c, i) => over * term[i] - c)];
      if (power > 0 && faces.every(isSafe)) {
        return { signature: signature.map(String), low: `${low}`, high: `${high}`, scale: `${scale}`, power };
      }
      // Once the other roots have died away, a higher power cannot make up for too wide a cone.
      if (power > 0 && sum(next.map((c, i) => Math.abs(c - term[i]))) < 1e-3 / scale) break;
      term = next;
    }
  }
  return null;
}

/** Newton's method from above. No length grows faster than the number of states, 3^n. */
function largestRoot(weights: readonly number[]): number {
  let root = 3;
  for (let step = 1; step > 1e-15; root -= step) {
    const [value, slope] = weights.reduce(([v, s], c) => [v * root - c, s * root + v], [1, 0]);
    step = value / slope;
  }
  return root;
}

/** The first n from `first` on at which the next `power` ratios of the sequence lie in the cone, or null. */
export function entryInto(cone: Cone, sequence: (n: number) => bigint, first: number): number | null {
  const [low, high, scale] = [cone.low, cone.high, cone.scale].map(BigInt);
  let [from, term] = [first, sequence(first)];
  for (let n = first; n < from + cone.power; n++) {
    const next = sequence(n + 1);
    if (term < 0n || from > LIMITS.size) return null;
    if (next * scale < term * low || next * scale > term * high) from = n + 1;
    term = next;
  }
  return from;
}
