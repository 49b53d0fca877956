/** A table whose disks turn, with a list of goals, at a size whose layers are worth sharing out. */
export const TURNING = {
  puzzle: { start: 'r///', goal: ['///r', '//b/'], rests: { r: 'r', b: 'b' }, turns: { r: 'b', b: 'r' } },
  n: 10,
  method: 'search',
  symmetry: false,
};
