import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const dataPath = (name: string) => fileURLToPath(new URL(`../data/${name}`, import.meta.url));

/** The bytes of a made-up file in the form that a public program, data set or report uses. */
export const input = (name: string) => readFileSync(dataPath(`inputs/${name}`));
