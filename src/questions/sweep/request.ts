import { flag, option, type RequestOf, truth, whole } from '../../base/fields.js';
import { SEARCH_FIELDS } from '../../methods/options.js';
import { PUZZLE_FIELDS } from '../../model/spec.js';

const MAX_FARTHEST = 1_000_000;

export const SWEEP_FIELDS = {
  ...PUZZLE_FIELDS,
  ...SEARCH_FIELDS,
  /** Stop after this many moves from the start. */
  maxDepth: option(whole(0, Number.MAX_SAFE_INTEGER), 'moves', 'stop at this distance from the start'),
  /** Return the size of every layer. */
  layers: flag('list the number of states at each distance'),
  /** Return up to this many of the states at the radius, as `farthestStates`. */
  farthest: option(whole(0, MAX_FARTHEST), 'count', 'list up to this many of the farthest states'),
  /** Return the distance to every state, as a typed array. */
  distances: truth,
};

export interface SweepRequest extends RequestOf<typeof SWEEP_FIELDS> {}
