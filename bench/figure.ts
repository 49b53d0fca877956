import { pegwise } from './command.js';
import { time } from './time.js';

export interface Figure {
  readonly what: string;
  readonly value: number;
  readonly unit: string;
}

export type Group = () => AsyncGenerator<Figure>;

export const seconds = async (command: string): Promise<number> =>
  (await time(() => pegwise(command.split(' ')))).seconds;
