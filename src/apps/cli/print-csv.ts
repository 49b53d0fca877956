import { formatCsv } from '../../formats/files/csv.js';
import { toJson, withFlags, write } from './output.js';

const ROWS_PER_WRITE = 4096;

/** A result, with the user's own columns. */
type Printed = Partial<Record<string, unknown>> & { input?: Record<string, unknown> };

function cellOf(value: unknown): string {
  if (Array.isArray(value) && value.every((each) => typeof each === 'string')) return value.join(' ');
  return typeof value === 'object' && value ? toJson(value) : String(value ?? '');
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
    const keys = new Set(all.flatMap(({ input }) => (input ? Object.keys(input) : [])));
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
    const cellsOf = (record: Printed): string[] => [
      ...fields.map((field) => (MESSAGES.includes(field) ? withFlags(cellOf(record[field])) : cellOf(record[field]))),
      ...inputs.map((key) =>
        Array.isArray(record.input?.[key]) ? toJson(record.input[key]) : cellOf(record.input?.[key]),
      ),
    ];
    for (let first = 0; first < all.length; first += ROWS_PER_WRITE) {
      await write(formatCsv(all.slice(first, first + ROWS_PER_WRITE).map(cellsOf)));
    }
  }
}

const MESSAGES = ['reason', 'error', 'limit'];
