import { formatCsv } from '../../formats/csv.js';
import { write } from './output.js';

const ROWS_PER_WRITE = 4096;

/** These fields of each record, under headings such as `start_shape`. */
export async function printCsv<T>(fields: readonly (keyof T & string)[], records: readonly T[]): Promise<void> {
  await write(formatCsv([fields.map((field) => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`))]));
  for (let first = 0; first < records.length; first += ROWS_PER_WRITE) {
    const part = records.slice(first, first + ROWS_PER_WRITE);
    await write(formatCsv(part.map((record) => fields.map((field) => String(record[field] ?? '')))));
  }
}
