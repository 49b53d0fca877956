import type { Job } from '../../base/job.js';
import { range } from '../../base/lists.js';
import { Ball, magnitudeOf } from './enclosure.js';
import { degreeOf, type Polynomial, Z } from './polynomial.js';

const ONE = Ball.ofInteger(1n);
const DIGITS = 30;
const MAX_ROUNDS = 500;

/**
 * One small disc round each root of a monic irreducible polynomial other than x, the largest first.
 * Aberth's iteration finds the centres. Then a root lies within degree·|f/f′| of each, and the discs are disjoint.
 */
export async function rootsOf(f: Polynomial, job: Job): Promise<Ball[]> {
  const [degree, slope] = [degreeOf(f), Z.derivative(f)];
  const newtonStep = (z: Ball): Ball => z.into(f).divide(z.into(slope));
  const size = Math.abs(Number(f[0])) ** (1 / degree);
  const angles = range(degree).map((i) => (2 * Math.PI * i + 1) / degree);
  const centres = angles.map((angle) => Ball.near(size * Math.cos(angle), size * Math.sin(angle)));
  const moving = new Set(range(degree));
  for (let round = 0; moving.size > 0 && round < MAX_ROUNDS; round++) {
    for (const i of moving) {
      const z = centres[i];
      const step = newtonStep(z);
      const repulsion = centres.reduce(
        (sum, w, j) => (j === i ? sum : sum.add(ONE.divide(z.subtract(w)))),
        new Ball(0n),
      );
      const { re, im } = z.subtract(step.divide(ONE.subtract(step.multiply(repulsion))));
      centres[i] = new Ball(re, im);
      if (step.isWithin(DIGITS)) moving.delete(i);
      if (job.due) await job.pace();
    }
  }
  const discs = centres.map((z) => new Ball(z.re, z.im, BigInt(degree) * newtonStep(z).reach));
  const apart = discs.every((z, i) => discs.every((w, j) => j >= i || z.subtract(w).excludesZero));
  if (moving.size > 0 || !apart) throw new RangeError('the roots could not be separated');
  return discs.sort((a, b) => magnitudeOf(b.toComplex()) - magnitudeOf(a.toComplex()) || Number(b.im - a.im));
}
