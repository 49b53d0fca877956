import { checkText, checkWhole } from '../../base/checks.js';
import { badInput, quote } from '../../base/errors.js';
import { type Certificate, FORMAT, LIMITS, VERSION } from './certificate.js';

/** Throws unless the value at this path in the certificate has the right shape. */
type Shape = (path: string, value: unknown) => unknown;

const whole =
  (least: number, most: number): Shape =>
  (path, value) =>
    checkWhole(path, value, least, most);

const digits =
  (most: number): Shape =>
  (path, value) => {
    if (typeof value !== 'string' || !/^-?\d+$/.test(value) || value.length > most) {
      throw badInput(`${path} must be a whole number of at most ${most} digits, in quotes, not ${quote(value)}`);
    }
  };

const list =
  (item: Shape, most: number): Shape =>
  (path, value) => {
    if (!Array.isArray(value) || value.length > most) throw badInput(`${path} must be a list of at most ${most}`);
    for (const [i, each] of value.entries()) item(`${path}[${i}]`, each);
  };

function fieldsOf(path: string, value: unknown): Record<string, unknown> {
  if (typeof value !== 'object' || !value) throw badInput(`${path} must be an object, not ${quote(value)}`);
  return value as Record<string, unknown>;
}

const record =
  (shapes: Record<string, Shape>): Shape =>
  (path, value) => {
    const fields = fieldsOf(path, value);
    for (const [name, shape] of Object.entries(shapes)) shape(`${path}.${name}`, fields[name]);
  };

const size = whole(1, LIMITS.size);
const [term, coefficient] = [digits(LIMITS.size), digits(50)];
const signature = list(coefficient, LIMITS.functions);
const cost = { name: checkText, hops: whole(0, 3), parts: list(checkText, 4) };

const CERTIFICATE = record({
  rules: record({ colours: whole(1, LIMITS.colours), moves: list(checkText, 6), from: checkText, to: checkText }),
  recurrence: record({ signature, validFrom: size, terms: list(term, LIMITS.size) }),
  settlesAt: size,
  relations: list(record({ ...cost, start: term }), LIMITS.functions),
  trips: (path, value) => Object.values(fieldsOf(path, value)).map((name) => checkText(`each of ${path}`, name)),
  cones: list(
    record({ signature, low: coefficient, high: coefficient, scale: coefficient, power: size }),
    LIMITS.functions,
  ),
  bounds: list(record({ ...cost, cone: whole(0, LIMITS.functions), from: size }), 2 * LIMITS.functions),
});

/** A certificate of the right shape, from an object or its JSON. Whether it proves anything is for the checker. */
export function readCertificate(source: unknown): Certificate {
  const value = typeof source === 'string' ? parseJson(source) : source;
  const { format, version } = fieldsOf('a certificate', value);
  if (format !== FORMAT) throw badInput('this is not a pegwise certificate: derive gives one, with `certificate`');
  if (version !== VERSION) {
    throw badInput(`the certificate has format version ${quote(version)}, but this pegwise reads ${VERSION}`);
  }
  CERTIFICATE('certificate', value);
  return value as Certificate;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw badInput(`the certificate is not JSON: ${(error as Error).message.replace(/\s+/g, ' ')}`);
  }
}
