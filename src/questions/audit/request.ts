import { type RequestOf, required } from '../../base/fields.js';
import { column, source } from '../../formats/files/fields.js';
import { SEARCH_FIELDS } from '../../methods/options.js';
import { PUZZLE_FIELDS, RULES_FIELDS } from '../../model/spec.js';

export const AUDIT_FIELDS = {
  ...RULES_FIELDS,
  firstPeg: PUZZLE_FIELDS.firstPeg,
  ...SEARCH_FIELDS,
  /** The problem set, as a file holds it. */
  text: required(source),
  column,
};

/** Without `n`, each problem has its own size. */
export interface AuditRequest extends RequestOf<typeof AUDIT_FIELDS> {}
