import Papa from 'papaparse';
import { fault } from '../../base/errors.js';
import type { Passed } from './passed-over.js';
import { checkRowLength, type Row, type RowParser, type Wanted } from './row.js';
import { MAX_TITLE_LINES, noHeader, Table } from './table.js';

/** Never `|`, which splits a state. */
const DELIMITERS = [',', ';', '\t'];

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
const NEEDS_APOSTROPHE = /^[=+\-@\t\r']/;
const ADDED_APOSTROPHE = /^'(?=[=+\-@\t\r'])/;

export const formatCsv = (rows: readonly (readonly string[])[]): string =>
  `${Papa.unparse(rows as string[][], { newline: '\n', escapeFormulae: NEEDS_APOSTROPHE })}\n`;

const cellsOf = (line: string, delimiter: string): string[] => Papa.parse<string[]>(line, { delimiter }).data[0] ?? [];

/** The header is the first line that names what is wanted. It also settles the delimiter and the line ending. */
export class CsvParser implements RowParser {
  private readonly titles: string[] = [];
  private body?: { table: Table; parser: Papa.Parser };
  private line = 1;
  /** A row that a line break inside a cell has left open. */
  private held = '';

  constructor(
    private readonly wanted: Wanted,
    private readonly passed: Passed,
  ) {}

  push(lines: string): Row[] {
    const next = /([^\r\n]*)(\r?\n|\r|$)/y;
    while (!this.body && next.lastIndex < lines.length) {
      const [, line, ending] = next.exec(lines) as RegExpExecArray;
      this.seekHeader(line, ending === '\r' ? ending : '\n');
    }
    return this.rows(this.held + lines.slice(next.lastIndex), true);
  }

  end(): Row[] {
    if (!this.body) throw noHeader(this.wanted);
    return this.rows(this.held, false);
  }

  private seekHeader(line: string, newline: '\r' | '\n'): void {
    checkRowLength(line.length, this.line++);
    const [found] = DELIMITERS.map((delimiter) => ({ delimiter, cells: cellsOf(line, delimiter) }))
      .filter(({ cells }) => this.wanted.isHeader(cells))
      .sort((a, b) => b.cells.length - a.cells.length);
    if (!found) {
      if (this.titles.push(line) > MAX_TITLE_LINES) throw noHeader(this.wanted);
      return;
    }
    const { delimiter, cells } = found;
    const table = new Table(cells, this.passed);
    for (const [i, title] of this.titles.entries()) table.title(i + 1, cellsOf(title, delimiter), this.wanted);
    this.body = { table, parser: new Papa.Parser({ delimiter, newline }) };
  }

  private rows(text: string, more: boolean): Row[] {
    if (!this.body) return [];
    const { data, errors, meta }: Papa.ParseResult<string[]> = this.body.parser.parse(text, 0, more);
    // An error in the row that is left open is no error yet: that row is parsed again with the next piece.
    const broken = errors.find(({ row = 0 }) => row < data.length);
    if (broken) {
      const line = this.line + (broken.row ?? 0);
      throw fault('unreadable', `line ${line} has a quotation mark that does not close its cell`, 'text');
    }
    const rows: Row[] = [];
    for (const cells of data) {
      cells[cells.length - 1] = cells[cells.length - 1].replace(/\r$/, '');
      for (let i = 0; i < cells.length; i++) if (cells[i][0] === "'") cells[i] = cells[i].replace(ADDED_APOSTROPHE, '');
      const row = this.body.table.row(this.line++, cells);
      if (row) rows.push(row);
    }
    this.held = text.slice(meta.cursor);
    checkRowLength(this.held.length, this.line);
    return rows;
  }
}
