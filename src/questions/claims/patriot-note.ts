import type { Polynomial } from '../../math/algebra/polynomial.js';
import type { Relations } from './statement.js';

export interface PatriotNote {
  /** Each function is 1 at n = 1, and p is the minimum. */
  readonly relations: Relations;
  readonly subsystem: readonly string[];
  /** From n = 1. */
  readonly table: readonly bigint[];
  /** The growth rate is said to be its root. */
  readonly growth: Polynomial;
  readonly rootPolynomials: readonly Polynomial[];
  /** p(n) is the sum of a·r^n. A complex pair stands for its conjugate too. */
  readonly closedForm: readonly (readonly [rootRe: string, rootIm: string, weightRe: string, weightIm: string])[];
}

/** The figures of Gilbert's replies 136.2 and 136.6 (DEC MATH conference, 1984), as printed. */
export const GILBERT: PatriotNote = {
  relations: {
    p: [1, 'q', 'q'],
    q: [1, 'q', 'r'],
    r: [2, 's', 't', 'u'],
    s: [1, 'v', 'w'],
    t: [1, 's', 'x'],
    u: [1, 'v', 'y'],
    v: [2, 's', 's', 'z'],
    w: [1, 'v', 'v'],
    x: [1, 'r', 'u'],
    y: [1, 'r', 'r'],
    z: [1, 's', 's'],
  },
  subsystem: ['s', 'v', 'w', 'z'],
  table: `
    1 3 7 19 43 99 235 535 1239 2879 6619 15323 35451 81823 189263 437543 1011059 2337731 5403987 12491223 28877687
    66755519 154315883 356738411 824668747 1906384015 4407016991 10187707927 23550975203 54442996563 125856166851
    290942533447 672573989511 1554793681263 3594227304667 8308800562043 19207511250747 44402137601023
    102644731732399 237284539657159 548532326102867 1268046007224291 2931350797033395 6776424099061175
    15665106892563351 36213136933143071 83714161449950539 193522611430039179 447367571779515947`
    .trim()
    .split(/\s+/)
    .map(BigInt),
  growth: [-13n, 1n, 2n],
  rootPolynomials: [
    [-4n, -6n, -2n, 0n, 1n],
    [-2n, 0n, -3n, 0n, 0n, 1n],
  ],
  closedForm: [
    ['2.31170698134063', '0', '0.65759432442712', '0'],
    ['-0.81444031337008', '0', '0.04589563937290', '0'],
    ['-0.74863333398527', '1.25064102146243', '0.06245317948915', '-0.05876363440754'],
    ['1.56303765441336', '0', '0.04412890243680', '0'],
    ['0.06210288664806', '0.79369475055732', '0.05973351224700', '-0.05356885709716'],
    ['-0.84362171385475', '1.14330501709387', '-0.13235976121822', '0.08472845082312'],
    ['1', '0', '-0.72727272727272', '0'],
  ],
};
