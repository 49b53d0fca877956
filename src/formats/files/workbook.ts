import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { fault, PegwiseError, pastLimit, quote } from '../../base/errors.js';
import type { Passed } from './passed-over.js';
import type { Row, Wanted } from './row.js';
import { MAX_TITLE_LINES, noHeader, Table } from './table.js';

const MAX_UNPACKED_BYTES = 100e6;

interface Sheet {
  readonly name: string;
  readonly lines: readonly string[][];
}

/** The rows of every sheet that has the header. Where several do, a column `sheet` tells them apart. */
export async function workbookRows(bytes: Uint8Array, wanted: Wanted, passed: Passed): Promise<Row[]> {
  const sheets = await readSheets(bytes);
  const headers = sheets.map(({ lines }) =>
    lines.slice(0, MAX_TITLE_LINES).findIndex((cells) => wanted.isHeader(cells)),
  );
  const tables = headers.filter((header) => header >= 0).length;
  if (tables === 0) throw noHeader(wanted);
  return sheets.flatMap(({ name, lines }, i) => {
    const header = headers[i];
    if (header < 0) {
      if (lines.length > 0) passed.add(1, `the sheet ${quote(name)}, which has no such header`);
      return [];
    }
    const table = new Table(lines[header], passed);
    for (const [at, cells] of lines.slice(0, header).entries()) table.title(at + 1, cells, wanted);
    const rows = lines.slice(header + 1).flatMap((cells, at) => table.row(header + at + 2, cells) ?? []);
    if (tables === 1) return rows;
    return rows.map((row) => ({ ...row, headings: ['sheet', ...row.headings], cells: [name, ...row.cells] }));
  });
}

async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  let unpacked = 0;
  try {
    unzipSync(bytes, {
      filter({ originalSize }) {
        unpacked += originalSize;
        if (unpacked <= MAX_UNPACKED_BYTES) return false;
        throw pastLimit(`a workbook may unpack to ${MAX_UNPACKED_BYTES / 1e6} MB: save it as CSV`, 'text');
      },
    });
    const sheets = await readWorkbook(bytes, { trim: false, parseNumber: String });
    return sheets.map(({ sheet, data }) => ({ name: sheet, lines: data.map((cells) => cells.map(textOf)) }));
  } catch (error) {
    if (error instanceof PegwiseError) throw error;
    throw fault(
      'unreadable',
      'the file is a zip, but no .xlsx workbook that can be read: save it as .xlsx or CSV',
      'text',
    );
  }
}

const textOf = (cell: unknown): string => (cell instanceof Date ? cell.toISOString() : String(cell ?? ''));
