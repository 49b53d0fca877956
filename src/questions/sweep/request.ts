import { flag, option, type RequestOf, whole } from '../../base/fields.js';
import { SEARCH_FIELDS } from '../../methods/options.js';
import { PUZZLE_FIELDS } from '../../model/spec.js';

export const SWEEP_FIELDS = {
  ...PUZZLE_FIELDS,
  ...SEARCH_FIELDS,
  /** Stop after this many moves from the start. */
  maxDepth: option(whole(0, Number.MAX_SAFE_INTEGER), 'moves', 'stop at this distance from the start'),
  /** Return the size of every layer. */
  layers: flag('list the number of states at each distance'),
};

export interface SweepRequest extends RequestOf<typeof SWEEP_FIELDS> {}
