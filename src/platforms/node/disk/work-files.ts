// The names and headers of the files in a work directory. docs/checkpoints.md describes the format.

import { createHash, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { fault, type PegwiseError } from '../../../base/errors.js';
import { sortedJson } from '../../../base/json.js';

export const FORMAT_VERSION = 1;
export const HEADER_BYTES = 24;
export const VERSION_OFFSET = 8;
const FINGERPRINT_OFFSET = 16;
const MAGIC = { slab: 'PEGWISES', checkpoint: 'PEGWISEC' };

export const SLAB_NAME = /^pegwise-([0-9a-f]{16})-[0-9a-f]{16}-\d+\.slab$/;
export const CHECKPOINT_NAME = /^pegwise-([0-9a-f]{16})\.checkpoint$/;
export const DRAFT_NAME = /^pegwise-([0-9a-f]{16})-[0-9a-f]{16}\.draft$/;

export const slabName = (task: string, run: string, serial: number): string => `pegwise-${task}-${run}-${serial}.slab`;
export const checkpointName = (task: string): string => `pegwise-${task}.checkpoint`;
export const draftName = (task: string, run: string): string => `pegwise-${task}-${run}.draft`;

export const randomId = (): string => randomBytes(8).toString('hex');

/** Sixteen hex digits that stand for some plain data, in whatever order its fields were set. */
export const fingerprintOf = (data: unknown): string =>
  createHash('sha256').update(sortedJson(data)).digest('hex').slice(0, 16);

export function headerOf(kind: keyof typeof MAGIC, task: string): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write(MAGIC[kind]);
  header.writeUInt32LE(FORMAT_VERSION, VERSION_OFFSET);
  header.write(task, FINGERPRINT_OFFSET, 'hex');
  return header;
}

/** A shell pattern for all the files of one task. */
export const filesOf = (directory: string, task: string): string => join(directory, `pegwise-${task}*`);

export const damaged = (directory: string, task: string, name: string, how: string): PegwiseError =>
  fault('disk', `${name} is damaged (${how}): restore it, or delete ${filesOf(directory, task)} to start again`);

export const diskFull = (directory: string): PegwiseError =>
  fault('disk', `the disk of ${directory} is full: make room, and run the same command again to resume`);

/** Puts a system call's error in a user's words. Any other error stays as it is. */
export function diskError(directory: string, error: unknown): unknown {
  const { code = '', errno, syscall } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code)) return diskFull(directory);
  return fault('disk', `cannot ${syscall} in ${directory}: ${getSystemErrorMap().get(errno)?.[1] ?? code}`);
}
