import { badInput } from '../../base/errors.js';
import type { State } from '../../model/state.js';

/** A problem with its answer. */
export interface Pair {
  readonly start: State;
  readonly goal: State;
  readonly distance: bigint;
  /** Null where counting them is past a limit. */
  readonly solutions: bigint | null;
}

/** A distance of null stands for any distance but 0. */
export const problemsAt = (distance: number | null): string =>
  distance === null ? 'problems' : `problems at distance ${distance}`;

export function checkEnough(count: number, total: number, distance: number | null): void {
  if (count > total)
    throw badInput(`cannot sample ${count}: the ${problemsAt(distance)} number ${total}, up to recolouring`);
}
