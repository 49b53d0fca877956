// What the marking of a list, or of many, has found.
import type { BatchRow, CheckResult, PassedOver, ScoredMove } from 'pegwise';
import { type Child, h } from '../dom.js';
import { inPageWords } from '../labels.js';
import { badge, counted, grouped, sentence } from '../parts.js';
import { readingsOf } from './readings.js';
import { type Cell, type Row, reportOf } from './report.js';

const MOVE_HEADINGS = ['Move', 'Pegs', 'Piece', 'State', 'Left'];
const MARK_HEADINGS = ['Moves', 'Fewest', 'Good moves'];

/** `picture` is of the state that the list leads to. */
export function reportOnList(result: CheckResult, picture: Element): Child[] {
  const { state, moves = [], found, goodMoves, notes, passedOver } = result;
  const rows = moves.map(rowOfMove);
  return [
    h('p', { id: 'marks' }, badge(verdictOf(result)), ' ', sentence(inPageWords(remarkOn(result)))),
    found && h('p.note', {}, `The list starts on line ${found.line}.`),
    ...readingsOf([{ notes }], passedOver),
    h('p.reached', {}, picture, h('span', {}, 'It leads to ', h('code', {}, state))),
    ...(rows.length > 0
      ? reportOf({ noun: 'legal move', headings: MOVE_HEADINGS, rows })
      : [!!goodMoves && h('p', {}, `${counted(goodMoves, 'move')} brought the goal nearer.`)]),
  ];
}

export function reportOnRows(
  rows: readonly BatchRow<'check'>[],
  passedOver: readonly PassedOver[],
  isLog: boolean,
): Child[] {
  const own = [...new Set(rows.flatMap(({ input }) => Object.keys(input)))];
  const headings = ['Row', ...MARK_HEADINGS, ...(isLog ? ['Put back'] : []), ...own];
  return [
    ...readingsOf(rows, passedOver),
    ...reportOf({
      noun: isLog ? 'attempt' : 'answer',
      headings,
      rows: rows.map((row) => rowOfAnswer(row, isLog, own)),
    }),
  ];
}

function verdictOf({ legal, solved, excess }: CheckResult): string {
  if (solved) return excess === 0n ? 'optimal' : 'solved';
  return legal ? 'unsolved' : 'illegal';
}

function remarkOn(result: CheckResult): string {
  const { solved, length, firstIllegal, reason, optimum, upperBound, excess, complete, found, limit } = result;
  const moves = counted(length, 'move');
  if (firstIllegal !== null) return `move ${grouped(firstIllegal)} is illegal: ${reason}`;
  if (found === null) return 'there is no list of moves in it';
  if (complete === false) return `the list breaks off after ${moves}`;
  if (!solved) return `the goal is not reached after ${moves}`;
  if (excess === 0n) return `solved in ${moves}, which is the fewest`;
  if (optimum !== null) return `solved in ${moves}, where ${grouped(optimum)} would do`;
  return `solved in ${moves}; ${upperBound ? `the best known is ${grouped(upperBound)}` : `the fewest is unknown: ${limit}`}`;
}

const rowOfMove = ({ move, piece, state, distance, good }: ScoredMove, i: number): Row => ({
  verdict: good === null ? 'legal' : good ? 'nearer' : 'wasted',
  cells: [i + 1, move, piece, state, distance],
  remark: '',
});

/** `own` names the file's other columns, which are kept. */
function rowOfAnswer(answer: BatchRow<'check'>, isLog: boolean, own: readonly string[]): Row {
  const marks = answer.error ? undefined : answer;
  const asWritten = (value: unknown): Cell => (typeof value === 'string' ? value : JSON.stringify(value));
  return {
    verdict: marks ? verdictOf(marks) : 'unread',
    cells: [
      answer.row,
      marks?.length,
      marks?.optimum,
      marks?.goodMoves,
      ...(isLog ? [marks?.putBacks] : []),
      ...own.map((name) => asWritten(answer.input[name])),
    ],
    remark: answer.error ? answer.error.message : remarkOn(answer),
  };
}
