import { badInput, quote } from './errors.js';

export function checkWhole(name: string, value: unknown, least: number, most: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  throw badInput(
    `${name} must be a whole number from ${least} to ${most}, not ${quote(value)}`,
    /^`(\w+)`$/.exec(name)?.[1],
  );
}

export function checkText(name: string, value: unknown): string {
  if (typeof value === 'string') return value;
  throw badInput(`${name} must be text, not ${quote(value)}`);
}
