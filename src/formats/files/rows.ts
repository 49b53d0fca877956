import type { Job } from '../../base/job.js';
import { JsonLinesParser, JsonParser } from './json.js';
import type { Passed } from './passed-over.js';
import type { Row, RowParser, Wanted } from './row.js';
import type { Opened } from './source.js';

/** JSON has none, but they must not make it pass for a table. */
const COMMENTS = /^(?:\s*(?:#|\/\/).*){0,20}\s*/;
const ROWS_PER_PART = 1024;

/** Text pasted from a chat comes between fences. Their lines stay, so that line numbers hold. */
const withoutFences = (text: string): string => text.replace(/^```[a-z]*$/gm, '');

/** The rows of a table, a workbook, a JSON list or JSON Lines, in parts: each row as soon as its text has come. */
export async function* readRows(file: Opened, wanted: Wanted, passed: Passed, job: Job): AsyncGenerator<Row[]> {
  for await (const rows of rowsOf(file, wanted, passed)) {
    for (let at = 0; at < rows.length; at += ROWS_PER_PART) yield rows.slice(at, at + ROWS_PER_PART);
    await job.pace();
  }
}

async function* rowsOf(file: Opened, wanted: Wanted, passed: Passed): AsyncGenerator<Row[]> {
  if ('workbook' in file) {
    yield await (await import('./workbook.js')).workbookRows(file.workbook, wanted, passed);
    return;
  }
  let parser: RowParser | undefined;
  let [fenced, blank] = [false, ''];
  for await (const piece of file.lines) {
    if (!parser) fenced ||= piece.trimStart().startsWith('```');
    const lines = blank + (fenced ? withoutFences(piece) : piece);
    if (lines.trim()) parser ??= await parserFor(lines.replace(COMMENTS, ''), wanted, passed);
    blank = parser ? '' : lines;
    if (parser) yield parser.push(lines);
  }
  if (parser) yield parser.end();
}

async function parserFor(start: string, wanted: Wanted, passed: Passed): Promise<RowParser> {
  if (/^\[\s*(?:[[{\]]|$)/.test(start)) return new JsonParser(wanted);
  if (start[0] !== '{') return new (await import('./csv.js')).CsvParser(wanted, passed);
  // An object that is spread over lines leaves its first line open.
  const [first] = start.split(/[\r\n]/, 1);
  return '{[,'.includes(first.trimEnd().slice(-1)) ? new JsonParser(wanted) : new JsonLinesParser(wanted);
}
