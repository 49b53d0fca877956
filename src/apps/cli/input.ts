import { createReadStream } from 'node:fs';
import { badInput, pastLimit } from '../../base/errors.js';

const MAX_BYTES = 400e6;

/** A file's text, or that of standard input for `-`. */
export async function readText(path: string): Promise<string> {
  const name = path === '-' ? 'standard input' : path;
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      length += chunk.length;
      if (length > MAX_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw badInput(`cannot read ${name}: ${(error as Error).message}`);
  }
  if (length > MAX_BYTES) throw pastLimit(`${name} is over the limit of ${MAX_BYTES / 1e6} MB`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw badInput(`${name} is not UTF-8 text: save it as UTF-8`);
  }
}
