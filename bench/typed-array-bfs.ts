import { sourceOf, targetOf } from '../dist/model/move.js';
import type { DiskRules } from '../dist/model/rules.js';
import { colourCycleOf } from '../dist/model/traits.js';

/**
 * A state-at-a-time search of one tower, as a careful JavaScript programmer would write it: one visited bit for
 * each state, and a queue of states as numbers in base `pegs`, which must stay under 2^31. Returns their count.
 */
export function typedArrayBfs(rules: DiskRules): number {
  const { n, pegs, moves } = rules;
  const colours = colourCycleOf(rules) as number;
  const powers = Int32Array.from({ length: n }, (_, disk) => pegs ** disk);
  const [sources, targets] = [Int32Array.from(moves, sourceOf), Int32Array.from(moves, targetOf)];
  const seen = new Int32Array(Math.ceil(pegs ** n / 32));
  const top = new Int32Array(pegs);
  let [layer, next] = [new Int32Array(1024), new Int32Array(1024)];
  let states = 0;
  seen[0] = 1;
  for (let width = 1, found = 0; width > 0; width = found, found = 0) {
    states += width;
    if (next.length < width * moves.length) next = new Int32Array(2 * width * moves.length);
    for (let i = 0; i < width; i++) {
      const state = layer[i];
      for (let peg = 0; peg < pegs; peg++) top[peg] = n;
      // Once all pegs but one are covered, no larger disk can move; only the colour rule needs to see it.
      for (let disk = 0, rest = state, bare = colours > 1 ? pegs : pegs - 1; disk < n && bare > 0; disk++) {
        const peg = rest % pegs;
        rest = (rest / pegs) | 0;
        if (top[peg] < n) continue;
        top[peg] = disk;
        bare--;
      }
      for (let move = 0; move < sources.length; move++) {
        const disk = top[sources[move]];
        const beneath = top[targets[move]];
        if (disk >= beneath || (colours > 1 && beneath < n && (beneath - disk) % colours === 0)) continue;
        const successor = state + (targets[move] - sources[move]) * powers[disk];
        if (seen[successor >> 5] & (1 << successor)) continue;
        seen[successor >> 5] |= 1 << successor;
        next[found++] = successor;
      }
    }
    const done = layer;
    layer = next;
    next = done;
  }
  return states;
}
