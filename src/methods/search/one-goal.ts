import { fault } from '../../base/errors.js';
import type { Rules } from '../../model/rules.js';
import type { State } from '../../model/state.js';
import type { Task as AnyTask } from '../../model/task.js';
import { colourCycleOf, namesakesOf } from '../../model/traits.js';

export interface Task extends AnyTask {
  readonly goal: State | null;
}
export interface Problem extends AnyTask {
  readonly goal: State;
}

export const oneGoal = (task: AnyTask): Problem => ({ ...task, goal: task.goals[0] ?? null });

export const cycleOf = (rules: Rules): number => colourCycleOf(rules) ?? 1;

/** The task as a checkpoint names it. */
export function identityOf({ rules, start, goals }: AnyTask): { rules: Rules } {
  const ends = { start, goal: goals[0] ?? null };
  if (rules.kind === 'balls') return { rules, ...ends };
  const { kind, n, pegs, moves, looks, equal } = rules;
  if (goals.length > 1 || !(colourCycleOf(rules) || (namesakesOf(rules) === 3 && equal))) {
    throw fault('not-applicable', 'the search does not take this table');
  }
  return { rules: { kind, n, pegs, moves, stacks: looks, colours: cycleOf(rules) } as unknown as Rules, ...ends };
}
