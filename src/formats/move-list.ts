import { badInput } from '../base/errors.js';
import type { Job } from '../base/job.js';
import { type Puzzle, pieceFinder } from '../model/notation.js';
import { scanMoves } from './move-scanner.js';
import {
  type FileRecord,
  type Layout,
  parseJsonList,
  readObjects,
  readRecords,
  withoutFences,
  withoutZeroFraction,
} from './records.js';
import { type FirstPeg, type MoveList, WrittenMoves } from './written-moves.js';

type Field = 'from' | 'to' | 'piece';

const LAYOUT: Layout<Field> = {
  names: {
    from: ['from', 'frompeg', 'source', 'sourcepeg', 'src'],
    to: ['to', 'topeg', 'target', 'targetpeg', 'destination', 'dest', 'dst'],
    piece: ['piece', 'disk', 'disc', 'ball', 'diskid'],
  },
  required: ['from', 'to'],
};

const JSON_OBJECTS = /^\s*(?:\[\s*)?\{/;
const TABLE_HEADER = /(?:^|[,;\t])[ "]*(?:from|source|src)(?:[ _]?peg)?[ "]*(?:[,;\t]|$)/im;
const HEADER_REACH = 2000;

/** Reads free text, a CSV table with a header, or JSON. */
export async function readMoveList(
  pasted: string,
  puzzle: Puzzle,
  firstPeg: FirstPeg | undefined,
  job: Job,
): Promise<MoveList> {
  const text = withoutFences(pasted);
  const find = pieceFinder(puzzle);
  // A number that is no piece makes a move illegal. Any other word shows that the text was not understood.
  const moves = new WrittenMoves((label) => find(label) !== undefined || /^\d+$/.test(label));
  const addRecord = ({ place, values, fault }: FileRecord<Field>): void => {
    const [from, to, piece] = [values.from, values.to, values.piece].map((value) =>
      value === undefined ? value : withoutZeroFraction(String(value)),
    );
    const wrong = fault ?? moves.add(piece, from ?? '', to ?? '');
    if (wrong) throw badInput(`cannot read ${place}: ${wrong}`);
  };
  if (JSON_OBJECTS.test(text)) {
    const items = parseJsonList(text, 'moves');
    if (JSON_OBJECTS.test(JSON.stringify(items[0]))) await readObjects(items, LAYOUT, addRecord, job);
    else await scanMoves(JSON.stringify(items), moves, job);
  } else if (TABLE_HEADER.test(text.slice(0, HEADER_REACH))) await readRecords(text, LAYOUT, addRecord, job);
  else await scanMoves(text, moves, job);
  return moves.finish(puzzle, firstPeg);
}
