// A log: a run of rows is one attempt, and each row is a move or the state after one.
import { fault, PegwiseError, quote } from '../../base/errors.js';
import { anyOf, type Layout, plain } from '../../formats/files/columns.js';
import { Passed } from '../../formats/files/passed-over.js';
import { attemptOfMoves, attemptOfStates } from '../../formats/moves/log.js';
import { MOVE_LAYOUT } from '../../formats/moves/move-cells.js';
import { isMissing, textOf } from '../../formats/row-requests.js';
import type { Context } from '../../methods/context.js';
import type { Marker } from '../check/marker.js';
import { type Answerer, CHECK_NAMES, Markers, type NumberedRow } from './answerers.js';

const { extract: _extract, pattern: _pattern, ...NAMES } = CHECK_NAMES;

const LAYOUT: Layout<string> = {
  names: {
    ...NAMES,
    start: NAMES.start.slice(0, 2),
    goal: [...NAMES.goal.slice(0, 2), anyOf('end(?:state|pos|position|conf)?'), ...NAMES.goal.slice(3)],
    state: [anyOf('state'), anyOf('current(?:state|pos|position|conf|config|configuration)?', 'stateafter')],
    move: [anyOf('move')],
    ...MOVE_LAYOUT.names,
    to: MOVE_LAYOUT.names.to.slice(0, 2),
  },
  needs: [['state'], ['move'], ['from', 'to'], ['from', 'goal']],
};

const MAX_ROWS = 1_000_000;

type Values = NumberedRow['values'];

/** What a row says of its own step, and what of the whole attempt. */
function split({ values, columns }: NumberedRow): { step: Values; whole: Values } {
  const { state, move, from, to, piece, ...whole } = values;
  const arePegs = !columns.state && (!columns.move || (!!columns.from && /^\s*\d*\s*$/.test(textOf(move))));
  if (!arePegs) {
    // Where `start` and `goal` are there too, `from` and `to` only repeat the move.
    if (!columns.start && isState(from)) whole.start = from;
    if (!columns.goal && isState(to)) whole.goal = to;
    return { step: columns.state ? { state } : { move, piece }, whole };
  }
  if (columns.to || plain(columns.goal ?? '') !== 'target') return { step: { from, to, piece }, whole };
  const { goal, ...rest } = whole;
  return { step: { from, to: goal, piece }, whole: rest };
}

const isState = (cell: unknown): boolean => /[|/[]|^\s*\d\d/.test(textOf(cell));

export function logReader(given: object, by: readonly string[], context: Context): Answerer {
  const markers = new Markers(given, context);
  const unused = (['extract', 'pattern'] as const).find((name) => markers.defaults[name]);
  if (unused) throw fault('conflict', `a log has one move in a row, so \`by\` does not go with \`${unused}\``, unused);
  let known: { headings: readonly string[]; places: number[] } | undefined;
  let length = 0;

  function placesIn(headings: readonly string[]): number[] {
    if (known?.headings !== headings) {
      known = {
        headings,
        places: by.map((name) =>
          headings.includes(name) ? headings.indexOf(name) : headings.map(plain).indexOf(plain(name)),
        ),
      };
    }
    const missing = known.places.indexOf(-1);
    if (missing < 0) return known.places;
    throw fault(
      'bad-value',
      `\`by\` names ${quote(by[missing])}, but the columns are ${quote(headings.join(', '))}`,
      'by',
    );
  }
  const keyOf = ({ source }: NumberedRow): string[] =>
    placesIn(source.headings).map((at) => textOf(source.cells[at]).normalize('NFKC').trim());

  function markerFrom(start: unknown, row: NumberedRow, values: Values): Marker {
    try {
      return markers.for(row, { ...values, start }).marker;
    } catch (error) {
      if (!(error instanceof PegwiseError) || error.code !== 'illegal-state') throw error;
      throw fault(
        error.code,
        `${error.message}; if the log starts with a piece in hand, give the start with \`from\``,
        'from',
      );
    }
  }

  return {
    layout: LAYOUT,
    belongTogether(first, next) {
      // A row that cannot be read may have been a move, so it spoils the attempt that it follows.
      const key = first.source.headings.length > 0 && keyOf(first);
      const together = next.source.headings.length === 0 || (key && keyOf(next).every((cell, i) => cell === key[i]));
      length = together ? length + 1 : 0;
      if (length >= MAX_ROWS) throw fault('too-large', `an attempt may have up to ${MAX_ROWS} rows`, 'by');
      return together;
    },
    inputOf(rows) {
      const { headings, cells } = rows[0].source;
      const keys = headings.length > 0 ? placesIn(headings).map((at) => [headings[at], cells[at]]) : [];
      const steady = Object.entries(rows[0].input).filter(([heading, cell]) =>
        rows.every(({ input }) => textOf(input[heading]) === textOf(cell)),
      );
      return Object.fromEntries([...keys, ...steady]);
    },
    async answer(rows) {
      const { steps, values, passed } = gather(rows);
      const ofStates = rows[0].columns.state !== undefined;
      const opens = ofStates && (markers.defaults.from ?? values.start) === undefined && steps.length > 0;
      const marker = opens ? markerFrom(steps[0].state, rows[0], values) : markers.for(rows[0], values).marker;
      const attempt = ofStates
        ? attemptOfStates(
            steps.map(({ line, state }) => ({ line, state: textOf(state) })),
            marker.reading,
          )
        : attemptOfMoves(
            steps.map((step) => ({ ...step, move: step.move === undefined ? undefined : textOf(step.move) })),
            marker.reading,
          );
      const result = await marker.mark({ list: attempt.list, passedOver: passed.take() });
      if (opens) result.notes.push('the first state is the start');
      const steady = result.moves && this.inputOf?.(rows);
      for (const [i, move] of result.moves?.entries() ?? []) {
        const { line, input } = steps[attempt.rows[i]];
        Object.assign(move, {
          line,
          input: Object.fromEntries(
            Object.entries(input).filter(([heading]) => !Object.hasOwn(steady as object, heading)),
          ),
        });
      }
      return { ...result, putBacks: attempt.putBacks };
    },
  };
}

type Step = Values & { line: number; input: NumberedRow['input'] };

function gather(rows: readonly NumberedRow[]): { steps: Step[]; values: Values; passed: Passed } {
  const [steps, values, passed]: [Step[], Values, Passed] = [[], {}, new Passed()];
  if (!LAYOUT.needs.some((names) => names.every((name) => rows[0].columns[name]))) {
    throw fault(
      'missing-field',
      'the row has no state, move, or from and to: `column` says which column holds what',
      'column',
    );
  }
  for (const row of rows) {
    const { line } = row.source;
    const { step, whole } = split(row);
    for (const [name, value] of Object.entries(whole)) {
      if (isMissing(value)) continue;
      values[name] ??= value;
      if (textOf(values[name]) === textOf(value)) continue;
      const advice = `add to \`by\` a column that tells the attempts apart, or give \`column\` ${name}=`;
      throw fault('conflict', `the ${name} changes on line ${line}, within one attempt: ${advice}`, 'by');
    }
    if (Object.values(step).every((cell) => cell === undefined || isMissing(cell)))
      passed.add(line, 'a row with no move or state');
    else steps.push({ ...step, line, input: row.input });
  }
  return { steps, values, passed };
}
