import { fault, quote } from '../../base/errors.js';
import type { Passed } from './passed-over.js';
import type { Row, Wanted } from './row.js';

export const MAX_TITLE_LINES = 100;

const TOTALS = /^\s*(?:total|sum|mean|average)s?:?\s*$/i;
const NUMBER = /^[\d\s.,-]*$/;
const UNIT = /^\s*(?:-+|[[(](?:m?s|sec|min|n)[\])])?\s*$/;

/** The rows under a header. Titles may stand above it, and it may come again, as where files were joined. */
export class Table {
  private headings: readonly string[];

  constructor(
    header: readonly string[],
    private readonly passed: Passed,
  ) {
    this.headings = named(header);
  }

  title(line: number, cells: readonly string[], wanted: Wanted): void {
    const text = cells.filter((cell) => cell.trim()).join(', ');
    if (wanted.mightBeRow(this.headings, cells)) {
      const advice = 'move it below, or delete it';
      throw fault(
        'ambiguous',
        `${quote(text)} on line ${line} stands above the header, yet looks like a row: ${advice}`,
        'text',
      );
    }
    if (text) this.passed.add(line, text);
  }

  /** Null for a blank line, a header, a line of units or a line of totals. */
  row(line: number, cells: readonly string[]): Row | null {
    const { headings } = this;
    const width = cells.findLastIndex((cell) => cell.trim()) + 1;
    if (width === 0) return null;
    if (width >= headings.findLastIndex(Boolean) + 1 && cells.every((cell) => isAmong(headings, cell))) {
      this.headings = named(cells);
      this.passed.add(line, cells.join(', '));
      return null;
    }
    if (
      TOTALS.test(cells[0]) ? cells.slice(1).every((cell) => NUMBER.test(cell)) : cells.every((cell) => UNIT.test(cell))
    ) {
      this.passed.add(line, cells.filter(Boolean).join(', '));
      return null;
    }
    if (width <= headings.length) return { line, headings, cells };
    const surplus = `${width} cells under ${headings.length} headings: put quotes round a cell that holds commas`;
    return { line, headings, cells, fault: surplus };
  }
}

// A second file's byte-order mark counts as a space.
const named = (header: readonly string[]): string[] => header.map((heading) => heading.trim());

const isAmong = (headings: readonly string[], cell: string): boolean => cell === '' || headings.includes(cell.trim());

export const noHeader = ({ header, advice }: Wanted): Error =>
  fault(
    'unreadable',
    `no header names ${header}: \`column\` says which column holds what${advice ? `, and ${advice}` : ''}`,
    'text',
  );
