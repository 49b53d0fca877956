import type { Engine, PuzzleSpec } from 'pegwise';
import { type Choice, isFullState } from './link.js';

export interface ViewContext {
  readonly engine: Engine;
  readonly spec: Choice['spec'];
  /** Aborted when the view leaves the page. */
  readonly signal: AbortSignal;
  /** Shows this view of another puzzle. */
  choose(spec: PuzzleSpec): void;
}

export type View = (context: ViewContext) => HTMLElement;

/** The puzzle without a size, a start or a goal. */
export const rulesOf = ({ n, from, to, ...rules }: PuzzleSpec): PuzzleSpec => rules;

/** The puzzle of every size: a peg letter means something at each, and a full state does not. */
export const familyOf = (spec: PuzzleSpec): PuzzleSpec =>
  [spec.from, spec.to].some(isFullState) ? rulesOf(spec) : { ...spec, n: undefined };

/** Null where counting them is past the engine's limits. */
export async function countStates({ engine, spec, signal }: ViewContext): Promise<bigint | null> {
  return (await engine.graph({ ...spec, properties: ['vertices'] }, { signal })).vertices ?? null;
}
