import type { Job } from '../../base/job.js';
import type { DiskRules, Rules } from '../../model/rules.js';
import type { Problem } from '../../model/task.js';
import { colourCycleOf } from '../../model/traits.js';
import type { Solution } from '../method.js';
import { Contraction } from './contraction.js';
import { countsAbove, wholeCount } from './count.js';
import { stepAt } from './nth-move.js';
import { firstMoves, streamMoves } from './stream.js';

/** Whether contraction applies: three pegs, and one disk of each size. */
export const contracts = (rules: Rules): rules is DiskRules => rules.pegs === 3 && colourCycleOf(rules) !== null;

/** Solves between any two legal states of rules that contract, or returns null when the goal cannot be reached. */
export async function solveByContraction({ rules, start, goals: [goal] }: Problem, job: Job): Promise<Solution | null> {
  const contraction = await Contraction.plan(rules as DiskRules, start, goal, job);
  let lengths = contraction.firstRow(0n);
  for (let size = 1; size <= rules.n; size++) {
    lengths = contraction.rowAbove(lengths, size);
    if (job.due) {
      job.report({ stage: 'disks', done: BigInt(size), total: BigInt(rules.n) });
      await job.pace();
    }
  }
  const distance = lengths[contraction.whole.slot];
  if (distance === null) return null;
  return {
    distance,
    status: 'optimal',
    moves: () => streamMoves(contraction, distance, job),
    step: (k) => stepAt(contraction, k, job),
    next: () => firstMoves(contraction, job),
    async count() {
      let counts = contraction.firstRow(1n);
      for (let size = 1; size <= rules.n; size++) {
        counts = countsAbove(contraction, counts, size);
        if (job.due) await job.pace();
      }
      return wholeCount(contraction, counts);
    },
  };
}

/** For n = 1 up to the problem's, in one pass: the fewest moves between its towers, or the number of such solutions. */
export async function* contractionTerms(
  { rules, start, goals: [goal] }: Problem,
  of: 'moves' | 'solutions',
  job: Job,
): AsyncGenerator<bigint | null> {
  const contraction = await Contraction.plan(rules as DiskRules, start, goal, job);
  const still = contraction.whole.from === goal.findIndex((stack) => stack.length > 0);
  let [lengths, counts] = [contraction.firstRow(0n), contraction.firstRow(1n)];
  for (let size = 1; size <= rules.n; size++) {
    lengths = contraction.rowAbove(lengths, size);
    if (of === 'solutions') counts = countsAbove(contraction, counts, size);
    if (still) yield of === 'moves' ? 0n : 1n;
    else yield of === 'moves' ? lengths[contraction.whole.slot] : wholeCount(contraction, counts);
    if (job.due) await job.pace();
  }
}
