import { type RequestOf, required, text } from '../../base/fields.js';
import { SEARCH_FIELDS } from '../../methods/options.js';
import { RULES_FIELDS } from '../../model/spec.js';

export const AUDIT_FIELDS = {
  ...RULES_FIELDS,
  ...SEARCH_FIELDS,
  /** The problem set, CSV or JSON, as a file holds it. */
  text: required(text),
};

/** Without `n`, each problem has its own size. */
export interface AuditRequest extends RequestOf<typeof AUDIT_FIELDS> {}
