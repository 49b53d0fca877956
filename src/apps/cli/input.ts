import { createReadStream } from 'node:fs';
import { fault } from '../../base/errors.js';
import { open, wholeText } from '../../formats/files/source.js';

const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

/** A file's bytes as they come, or those of standard input for `-`. */
export async function* readBytes(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === '-' ? process.stdin : createReadStream(path);
  } catch (error) {
    throw fault('unreadable', `cannot read ${nameOf(path)}: ${(error as Error).message}`);
  }
}

export async function readText(path: string): Promise<string> {
  const file = await open(readBytes(path));
  if ('workbook' in file) throw fault('unreadable', `${nameOf(path)} is a workbook or a zip, not text`);
  return wholeText(file.lines);
}
