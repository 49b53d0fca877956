import { type Rules, reversed } from '../../model/rules.js';

/** The same puzzle with every move allowed backwards too. Its graph is the puzzle's with directions forgotten. */
export const twoWay = <R extends Rules>(rules: R): R => ({
  ...rules,
  moves: [...new Set([...rules.moves, ...reversed(rules).moves])].sort((a, b) => a - b),
});
