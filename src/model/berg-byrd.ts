import { fault } from '../base/errors.js';
import type { Rules } from './rules.js';

// The two-digit codes of Berg and Byrd (2002), as tabulated in the PEBL test battery.
// The states are those of pegs of heights 1, 2 and 3. The first digit picks the line, the second the place in it.
const STATES = [
  '||123 3||12 |3|12 |32|1 2|3|1 2|31|',
  '||132 2||13 |2|13 |23|1 3|2|1 3|21|',
  '||312 2||31 |2|31 |21|3 1|2|3 1|23|',
  '||321 1||32 |1|32 |12|3 2|1|3 2|13|',
  '||231 1||23 |1|23 |13|2 3|1|2 3|12|',
  '||213 3||21 |3|21 |31|2 1|3|2 1|32|',
].map((line) => line.split(' '));

/** The labels on each peg. A code knows the pegs by their heights, so they may stand in any order. */
export function bergByrdState(rules: Rules, code: string): string[][] {
  if (rules.kind !== 'balls' || rules.heights.toSorted().join() !== '1,2,3') {
    throw fault('illegal-state', `${code} looks like a Berg–Byrd code, and those need pegs of heights 1, 2 and 3`);
  }
  const pegs = STATES[Number(code[0]) - 1]?.[Number(code[1]) - 1]?.split('|');
  if (!pegs) throw fault('illegal-state', `there is no Berg–Byrd code ${code}: each digit runs from 1 to 6`);
  return rules.heights.map((height) => [...pegs[height - 1]]);
}
