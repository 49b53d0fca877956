// Moves in the user's own wording. The patterns are RE2's, which never backtrack.
import { RE2JS } from 're2js';
import { badInput, pastLimit } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import type { Extracted } from './extract.js';
import { LineCounter } from './lines.js';
import { moveIn } from './move-cells.js';
import { type Reading, WrittenMoves } from './written-moves.js';

const MAX_INSTRUCTIONS = 2000;
/** A search sees two of these, so it holds the thread briefly, and all searches together take linear time. */
const LONGEST_MATCH = 500;
const GROUPS = ['from', 'to', 'piece'];

let compiled: { pattern: string; regex: RE2JS } | undefined;

export function compile(pattern: string): RE2JS {
  if (compiled?.pattern === pattern) return compiled.regex;
  let regex: RE2JS;
  try {
    regex = RE2JS.compile(pattern, RE2JS.MULTILINE);
  } catch (error) {
    throw badInput(`\`pattern\` is no regular expression: ${(error as Error).message.replaceAll('`', '"')}`, 'pattern');
  }
  const names = Object.keys(regex.namedGroups());
  if (!names.includes('from') || !names.includes('to') || names.some((name) => !GROUPS.includes(name))) {
    throw badInput(
      '`pattern` needs the named groups from and to, and may have piece: (?<from>\\w)->(?<to>\\w)',
      'pattern',
    );
  }
  if (regex.programSize() > MAX_INSTRUCTIONS) throw pastLimit('`pattern` is too large: use fewer repeats', 'pattern');
  compiled = { pattern, regex };
  return regex;
}

/**
 * A move from each match. Its remarks are the lines without one. With `lastOnly`, such a line ends a list, and the last
 * list counts.
 */
export async function matchMoves(
  written: string,
  pattern: string,
  reading: Reading,
  lastOnly: boolean,
  job: Job,
): Promise<Extracted | null> {
  // To RE2, only a line feed ends a line. The text keeps its length.
  const text = written.replace(/\r\n?/g, (ending) => '\n'.repeat(ending.length));
  const regex = compile(pattern);
  const hasPiece = 'piece' in regex.namedGroups();
  let list = null as Extracted | null;
  for (let at = 0; at < text.length; ) {
    if (job.due) await job.pace();
    // The character before is there for ^ and \b to see.
    const offset = Math.max(0, at - 1);
    const matcher = regex.matcher(text.slice(offset, at + 2 * LONGEST_MATCH));
    const found = matcher.find(at - offset);
    const [start, end] = found ? [offset + matcher.start(), offset + matcher.end()] : [text.length, text.length];
    if (start >= at + LONGEST_MATCH || !found) {
      at += LONGEST_MATCH;
      continue;
    }
    if (end - start >= LONGEST_MATCH)
      throw pastLimit(`a match of \`pattern\` must be under ${LONGEST_MATCH} characters`, 'pattern');
    const skipped = wholeLines(text, list?.end ?? 0, start);
    if (!list || (lastOnly && skipped.length > 0))
      list = { moves: new WrittenMoves(reading), start, end, complete: true, remarks: [] };
    if (!lastOnly) for (const line of skipped) list.remarks.push(line);
    const piece = hasPiece ? (matcher.group('piece') ?? undefined) : undefined;
    const wrong = list.moves.add(moveIn({ from: matcher.group('from'), to: matcher.group('to'), piece }));
    if (wrong) throw new LineCounter(written).unreadable(start, wrong);
    list.end = end;
    at = Math.max(end, at + 1);
  }
  if (list && !lastOnly) for (const line of wholeLines(text, list.end, text.length)) list.remarks.push(line);
  return list;
}

/** The lines that are not blank and lie wholly in this stretch. */
function wholeLines(text: string, from: number, to: number): [number, number][] {
  const isBreak = (at: number): boolean => (text[at] ?? '\n') === '\n';
  return [...text.slice(from, to).matchAll(/[^\n]+/g)].flatMap(({ index, 0: line }): [number, number][] => {
    const [start, end] = [from + index, from + index + line.length];
    return line.trim() && isBreak(start - 1) && isBreak(end) ? [[start, end]] : [];
  });
}
