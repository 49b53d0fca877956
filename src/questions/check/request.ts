import { choice, flagOn, option, type RequestOf, required, text } from '../../base/fields.js';
import { SEARCH_FIELDS } from '../../methods/options.js';
import { PUZZLE_FIELDS } from '../../model/spec.js';

export const CHECK_FIELDS = {
  ...PUZZLE_FIELDS,
  ...SEARCH_FIELDS,
  /** The move list, as a file holds it. */
  text: required(text),
  /** Whether numbered pegs count from 0 or from 1, for a list that does not show it. */
  firstPeg: option(choice([0, 1]), 'number', '0 or 1: where numbered pegs start, if the list does not show it'),
  /** `false` only replays, where the search for the optimum would take too long. */
  optimum: flagOn('only replay; do not search for the fewest moves'),
};

export interface CheckRequest extends RequestOf<typeof CHECK_FIELDS> {}
