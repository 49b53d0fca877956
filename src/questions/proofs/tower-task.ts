import { contracts } from '../../methods/contraction/solver.js';
import { formatMove, formatPeg } from '../../model/move.js';
import { TABLE_LIMITS } from '../../model/rule-table.js';
import type { DiskRules } from '../../model/rules.js';
import type { PuzzleSpec } from '../../model/spec.js';
import { resolveTask } from '../../model/task.js';
import { colourCycleOf, towerPeg } from '../../model/traits.js';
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
  const {
    rules,
    start,
    goals: [goal],
    goals,
  } = resolveTask({ ...spec, n: 1 });
  if (!contracts(rules) || !goal || goals.length > 1 || ![start, goal].every((_, i) => isTower(spec, i))) return null;
  const [from, to] = [start, goal].map((state) => state.findIndex((stack) => stack.length > 0));
  return from === to ? null : { rules, from, to };
}

/** Whether the start (0) or the goal (1) lies on one peg at every size. */
function isTower(spec: PuzzleSpec, end: number): boolean {
  const { start, goals } = resolveTask({ ...spec, n: TABLE_LIMITS.sizes });
  return towerPeg([start, ...goals][end]) !== null;
}

export const towerRulesOf = ({ rules, from, to }: TowerTask): TowerRules => ({
  colours: colourCycleOf(rules) as number,
  moves: rules.moves.map(formatMove),
  from: formatPeg(from),
  to: formatPeg(to),
});
