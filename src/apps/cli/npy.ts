// NumPy's file for one array: https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html
import { access, constants, writeFile } from 'node:fs/promises';
import { endianness } from 'node:os';
import { dirname } from 'node:path';
import { badInput, fault, quote } from '../../base/errors.js';
import type { DistanceArray } from '../../methods/distances.js';

const MAGIC = '\x93NUMPY\x01\x00';
/** With the magic and its own length. NumPy wants a multiple of 64. */
const HEADER_BYTES = 128;
const CHUNK_BYTES = 2 ** 26;

/** Fails now, rather than after a long sweep. */
export async function checkNpyPath(path: string): Promise<void> {
  if (!/\.npy$/i.test(path)) throw badInput(`\`distances\` must name a .npy file, not ${quote(path)}`, 'distances');
  await access(dirname(path), constants.W_OK).catch((error: Error) => {
    throw badInput(`cannot write ${quote(path)}: ${error.message}`, 'distances');
  });
}

export async function writeNpy(path: string, array: DistanceArray): Promise<void> {
  const type = `${endianness() === 'LE' ? '<' : '>'}u${array.BYTES_PER_ELEMENT}`;
  const length = HEADER_BYTES - MAGIC.length - 2;
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${array.length},), }`.padEnd(length - 1);
  const chunks: Uint8Array[] = [Buffer.from(`${MAGIC}${String.fromCharCode(length, 0)}${fields}\n`, 'latin1')];
  for (let at = 0; at < array.byteLength; at += CHUNK_BYTES) {
    chunks.push(new Uint8Array(array.buffer, array.byteOffset + at, Math.min(CHUNK_BYTES, array.byteLength - at)));
  }
  await writeFile(path, chunks).catch((error: Error) => {
    throw fault('disk', `cannot write ${quote(path)}: ${error.message}`, 'distances');
  });
}
