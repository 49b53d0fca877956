// The columns that say which problem a row is about, and the request that they make.
import { type Fields, readRequest } from '../base/fields.js';
import { plainCell } from '../base/literal.js';
import { anyOf, type Fielded, plain } from './files/columns.js';

const states = (...stems: string[]): RegExp =>
  anyOf(`(?:${stems.join('|')})(?:state|pos|position|conf|config|configuration)?`);
const counts = (things: string): RegExp => anyOf(`(?:n|num|number|numberof)${things}s`, `${things}count`);

/** What a participant reached is often called `final`, so that is the goal only where nothing else is. */
export const END_NAMES = {
  start: [anyOf('start'), states('start', 'starting', 'initial', 'init'), states('from')],
  goal: [anyOf('goal'), states('goal', 'target'), states('end', 'to'), states('final')],
};

export const RULE_NAMES = {
  n: [anyOf('n'), counts('(?:dis[ck]|ball)'), anyOf('dis[ck]s')],
  pegs: [anyOf('pegs'), counts('(?:peg|rod)')],
  heights: [anyOf('heights'), anyOf('(?:peg)?(?:heights|capacities|capacity)')],
  colours: [anyOf('colou?rs')],
  graph: [anyOf('graph')],
  firstPeg: [anyOf('firstpeg')],
};

export const textOf = (cell: unknown): string => (typeof cell === 'string' ? cell : (JSON.stringify(cell) ?? ''));

/** As R, pandas and people write that there is no value. */
export const isMissing = (cell: unknown): boolean =>
  typeof cell === 'string' && /^\s*(?:na|n\/a|nan|null|none|[-?])\s*$/i.test(cell);

const FIELD_OF: Partial<Record<string, string>> = { start: 'from', goal: 'to' };

/** The checked values of those of a row's columns that are among these fields. */
export function requestIn({ values }: Pick<Fielded<string>, 'values'>, fields: Fields): Record<string, unknown> {
  const request: Record<string, unknown> = {};
  const used: Fields = {};
  for (const [name, cell] of Object.entries(values)) {
    const field = FIELD_OF[name] ?? name;
    if (!(field in fields) || cell === undefined || isMissing(cell)) continue;
    used[field] = fields[field];
    // A list may come as JSON's, and its numbers as text.
    const text =
      field !== 'pattern' && (typeof cell === 'string' || Array.isArray(cell))
        ? plainCell(`${cell}`).replace(/^\[(.*)\]$/, '$1')
        : null;
    request[field] = name in FIELD_OF ? textOf(cell) : text === null ? cell : fields[field].read(text);
  }
  return readRequest('a row', used, request);
}

/** PEBL counts its pegs from 1, and jsPsych from 0. */
export function customaryFirstPeg({ columns, input }: Fielded<string>): 0 | 1 | undefined {
  if ('trial_type' in input) return 0;
  return plain(columns.start ?? '') === 'startconf' || 'clicktime' in input ? 1 : undefined;
}

/** jsPsych also writes a row for each screen of instructions. */
export const isOtherTrial = ({ values, input }: Fielded<string>): boolean =>
  'trial_type' in input &&
  !/tower|london|hanoi/i.test(String(input.trial_type)) &&
  Object.values(values).every(isMissing);
