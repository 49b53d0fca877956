import { type RequestOf, truth } from '../../base/fields.js';
import { termsFields } from '../sequence/request.js';

export const DERIVE_FIELDS = {
  ...termsFields('without a proof, guess from so many terms; default: what takes seconds'),
  /** Return the certificate of a proof. */
  certificate: truth,
};

export interface DeriveRequest extends RequestOf<typeof DERIVE_FIELDS> {}
