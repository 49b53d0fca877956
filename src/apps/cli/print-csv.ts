import { formatCsv } from '../../formats/files/csv.js';
import { textOf } from '../../formats/row-requests.js';
import { withFlags, write } from './output.js';

const ROWS_PER_WRITE = 4096;

/** A result, with the user's own columns. */
type Printed = Partial<Record<string, unknown>> & { input?: Record<string, unknown> };

/** The fields whose text may name an option. */
const MESSAGES = ['reason', 'error'];

function cellOf(value: unknown, field: string): string {
  if (typeof value === 'string') return MESSAGES.includes(field) ? withFlags(value) : value;
  return Array.isArray(value) ? value.join(' ') : `${value ?? ''}`;
}

/** Prints these fields of each record, under headings such as `start_shape`, and then the user's own columns. */
export class CsvPrinter {
  private inputs?: string[];
  private readonly lost = new Set<string>();

  constructor(private readonly fields: readonly string[]) {}

  /** The first records settle which of the user's columns there are. */
  async print(records: readonly object[]): Promise<void> {
    const { fields } = this;
    const all = records as readonly Printed[];
    const keys = new Set<string>();
    for (const { input } of all) for (const key in input) keys.add(key);
    if (!this.inputs) {
      this.inputs = [...keys];
      const own = fields.map((field) => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`));
      await write(formatCsv([[...own, ...this.inputs.map((key) => (own.includes(key) ? `input_${key}` : key))]]));
    }
    const { inputs } = this;
    for (const key of keys) {
      if (inputs.includes(key) || this.lost.has(key)) continue;
      this.lost.add(key);
      console.error(`pegwise: ${JSON.stringify(key)} comes too late to get a column: JSON keeps it`);
    }
    const cellsOf = (record: Printed): string[] => {
      const cells = fields.map((field) => cellOf(record[field], field));
      for (const key of inputs) cells.push(record.input?.[key] === null ? '' : textOf(record.input?.[key]));
      return cells;
    };
    for (let first = 0; first < all.length; first += ROWS_PER_WRITE) {
      await write(formatCsv(all.slice(first, first + ROWS_PER_WRITE).map(cellsOf)));
    }
  }
}
