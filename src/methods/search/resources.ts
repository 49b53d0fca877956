import { checkText, checkWhole } from '../../base/checks.js';
import { badInput, quote } from '../../base/errors.js';

export const MAX_THREADS = 256;
export const LEAST_MEMORY = 16 * 2 ** 20;

/** The options of every search. None of them changes an answer. */
export interface SearchOptions {
  /** Default: all cores. */
  threads?: number;
  /** `false` stores every state, where by default a search keeps one of each set of mirror images. */
  symmetry?: boolean;
  /** A budget in bytes, or as text such as `4G`. Default: a safe share of what is free. */
  memory?: number | string;
  /** A directory to spill and checkpoint in. The same request resumes from it. Node only. */
  workDir?: string;
  /** A Redis URL: the search's shards go to the workers there. Node only, and needs `workDir`. */
  cluster?: string;
}

/** The options that were given, checked, with the memory in bytes. */
export const readSearchOptions = ({
  threads,
  memory,
  workDir,
  cluster,
}: SearchOptions): SearchOptions & { memory?: number } => ({
  threads: threads === undefined ? undefined : checkWhole('threads', threads, 1, MAX_THREADS),
  memory: memory === undefined ? undefined : readMemory(memory),
  workDir: workDir === undefined ? undefined : checkText('the work directory', workDir),
  cluster: cluster === undefined ? undefined : checkText('the cluster', cluster),
});

function readMemory(size: number | string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([kmgt])?(?:i?b)?$/.exec(String(size).trim().toLowerCase()) ?? [];
  const bytes = Math.floor(Number(amount) * 1024 ** ['', 'k', 'm', 'g', 't'].indexOf(unit));
  if (bytes >= LEAST_MEMORY) return bytes;
  throw badInput(`memory must be a size of ${LEAST_MEMORY / 2 ** 20}M or more, such as 4G, not ${quote(size)}`);
}
