import { grouped } from './output.js';

/** `1 move`, `2,048 moves`. */
export const counted = (count: bigint | number, noun: string): string =>
  `${grouped(count)} ${noun}${Number(count) === 1 ? '' : 's'}`;
