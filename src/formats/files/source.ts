// A file as users hand it over, and its text.
import { fault, pastLimit } from '../../base/errors.js';
import type { Source } from './fields.js';

/** Either a workbook, or text in pieces of whole lines. */
export type Opened = { readonly workbook: Uint8Array } | { readonly lines: AsyncIterable<string> };

const PIECE = 2 ** 16;
const MAX_WORKBOOK_BYTES = 20e6;
const MAX_TEXT_CHARACTERS = 400e6;

export async function open(file: Source): Promise<Opened> {
  if (typeof file === 'string') return { lines: inLines(slices(file.replace(/^\ufeff/, ''))) };
  const [head, chunks] = await peek(file instanceof Uint8Array ? slices(file) : file);
  // An .xlsx is a zip.
  if (String.fromCharCode(...head.subarray(0, 4)) !== 'PK\x03\x04') return { lines: inLines(decoded(chunks)) };
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_WORKBOOK_BYTES) {
      throw pastLimit(`a workbook may have up to ${MAX_WORKBOOK_BYTES / 1e6} MB: save it as CSV`, 'text');
    }
    parts.push(chunk);
  }
  return { workbook: new Uint8Array(await new Blob(parts as BlobPart[]).arrayBuffer()) };
}

export async function wholeText(lines: AsyncIterable<string>): Promise<string> {
  let text = '';
  for await (const piece of lines) {
    checkLength(text.length + piece.length);
    text += piece;
  }
  return text;
}

function checkLength(characters: number): void {
  if (characters > MAX_TEXT_CHARACTERS) {
    throw pastLimit(`the text is over the limit of ${MAX_TEXT_CHARACTERS / 1e6} MB`, 'text');
  }
}

async function* slices<T extends string | Uint8Array>(whole: T): AsyncGenerator<T> {
  for (let at = 0; at < whole.length; at += PIECE) yield whole.slice(at, at + PIECE) as T;
}

/** The first chunk, and then all of them. */
async function peek(chunks: AsyncIterable<Uint8Array>): Promise<[Uint8Array, AsyncIterable<Uint8Array>]> {
  const rest = chunks[Symbol.asyncIterator]();
  const head: Uint8Array = (await rest.next()).value ?? new Uint8Array();
  async function* all(): AsyncGenerator<Uint8Array> {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return [head, all()];
}

/** UTF-8, or else what Excel saves: UTF-16 with a byte-order mark, or Windows-1252. */
async function* decoded(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: Pick<TextDecoder, 'decode'> = new TextDecoder('utf-8', { fatal: true });
  async function decode(bytes: Uint8Array, stream: boolean): Promise<string> {
    try {
      return decoder.decode(bytes, { stream });
    } catch {
      const legacy = await import('@exodus/bytes/encoding-lite.js');
      decoder = new legacy.TextDecoder(legacy.getBOMEncoding(bytes) ?? 'windows-1252');
      return decoder.decode(bytes, { stream });
    }
  }
  // Each part ends in ASCII, so that a decoder that gives up has swallowed no half of a character.
  let held = new Uint8Array();
  for await (const chunk of chunks) {
    const bytes = new Uint8Array(held.length + chunk.length);
    bytes.set(held);
    bytes.set(chunk, held.length);
    const end = bytes.findLastIndex((byte) => byte < 128) + 1 || (bytes.length < PIECE ? 0 : bytes.length);
    held = bytes.subarray(end);
    const text = await decode(bytes.subarray(0, end), true);
    if (text.includes('\0')) {
      throw fault('unreadable', 'the file is neither text nor an .xlsx workbook: save it as CSV or as .xlsx', 'text');
    }
    yield text;
  }
  yield await decode(held, false);
}

async function* inLines(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let held = '';
  for await (const text of texts) {
    const end = text.lastIndexOf('\n') + 1 || text.slice(0, -1).lastIndexOf('\r') + 1;
    if (end > 0) yield held + text.slice(0, end);
    held = end > 0 ? text.slice(end) : held + text;
    checkLength(held.length);
  }
  if (held) yield held;
}
