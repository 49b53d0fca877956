import { contracts } from '../../methods/contraction/solver.js';
import { formatMove, formatPeg } from '../../model/move.js';
import type { DiskRules } from '../../model/rules.js';
import type { PuzzleSpec } from '../../model/spec.js';
import { resolveTask } from '../../model/task.js';
import type { TowerRules } from './certificate.js';

/** A tower that goes from one of three pegs to another. */
export interface TowerTask {
  readonly rules: DiskRules;
  readonly from: number;
  readonly to: number;
}

/** Null where a proof by contraction does not apply. The spec's start and goal must be peg letters. */
export function towerTaskOf(spec: PuzzleSpec): TowerTask | null {
  if (spec.puzzle === 'triangle') return null;
  const { rules, start, goal } = resolveTask({ ...spec, n: 1 });
  if (!contracts(rules) || !goal) return null;
  const [from, to] = [start, goal].map((state) => state.findIndex((stack) => stack.length > 0));
  return from === to ? null : { rules, from, to };
}

export const towerRulesOf = ({ rules, from, to }: TowerTask): TowerRules => ({
  colours: rules.colours,
  moves: rules.moves.map(formatMove),
  from: formatPeg(from),
  to: formatPeg(to),
});
