/** Whole numbers that may be large are decimal strings, so that the certificate is plain JSON. */
type Integer = string;

export const FORMAT = 'pegwise-certificate';
export const VERSION = 1;

/** The size of a certificate, and so the time that a check takes, is held under these. */
export const LIMITS = { colours: 16, functions: 400, size: 1000 };

/** What a certificate is about: three pegs, and the whole tower from one of them to another. */
export interface TowerRules {
  colours: number;
  /** Such as `AB`, in alphabetical order. */
  moves: string[];
  from: string;
  to: string;
}

/** `hops` moves of the largest disk, and these functions at n − 1 for the trips of the others. */
export interface Cost {
  hops: number;
  parts: string[];
}

/** A function of n: `start` at the certificate's `settlesAt`, and the given cost from then on. */
export interface Relation extends Cost {
  name: string;
  start: Integer;
}

/** A recurrence for which `low ≤ scale·s(n+1)/s(n) ≤ high` across one window forces the same `power` terms later. */
export interface Cone {
  signature: Integer[];
  low: Integer;
  high: Integer;
  scale: Integer;
  power: number;
}

/** Another route never costs less than the function `name`: from n = `from` on, its excess stays in a cone. */
export interface Bound extends Cost {
  name: string;
  cone: number;
  from: number;
}

/** A proof, for every n, that the fewest moves under `rules` obey `recurrence`. docs/verification.md explains it. */
export interface Certificate {
  format: typeof FORMAT;
  version: typeof VERSION;
  rules: TowerRules;
  /** `terms` are a(1) to a(validFrom − 1). */
  recurrence: { signature: Integer[]; validFrom: number; terms: Integer[] };
  settlesAt: number;
  relations: Relation[];
  /**
   * The function that counts each trip that can be made. `AC 1,0,-` takes a tower from A to C, where the disk
   * beneath on A is 1 size larger than the tower's largest, that on B 0 (both modulo the colours), and C has none.
   */
  trips: Record<string, string>;
  cones: Cone[];
  bounds: Bound[];
}
