import * as v from 'valibot';
import { either, field, list, option, type RequestOf, text } from '../../base/fields.js';
import type { Certificate } from '../proofs/certificate.js';
import { termsFields } from '../sequence/request.js';

const TERMS_FIELDS = termsFields('compare up to this n; default: what takes seconds');

/** Its own reader says what is wrong inside it. */
const certificate = field<Certificate>(
  v.pipe(
    v.custom<Certificate>((value) => typeof value === 'object' && !!value),
    v.transform((value: Certificate) => structuredClone(value)),
  ),
  'a certificate',
);

export const VERIFY_FIELDS = {
  ...TERMS_FIELDS,
  puzzle: { ...TERMS_FIELDS.puzzle, required: false },
  /** The built-in claims to decide, by id or by a prefix such as `patriot`. Default: all. */
  ids: list(text, 1000),
  /** A closed form or a recurrence for the puzzle, such as `3^n - 1`. */
  formula: option(text, 'text', 'a closed form or a recurrence'),
  /** The text of a b-file for the puzzle, or its terms from n = 1. */
  terms: either(text, list(field(v.bigint(), 'a bigint'), 1_000_000)),
  /** A certificate from `derive`, or its JSON. With a puzzle, it must be for that puzzle's rules. */
  certificate: either(text, certificate),
};

/** With none of `formula`, `terms` and `certificate`, it asks for the built-in claims. */
export interface VerifyRequest extends RequestOf<typeof VERIFY_FIELDS> {}
