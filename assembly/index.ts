export * from './distances';
export * from './gather';
export { borderEnd, borderLinks, interiorEnd } from './layout';
export { channels, clashes, colouredPegs, ends, flags, links, lookup, lowTiles, memo, palettes, reorders, routes, scratch, tiles, usedBytes } from './layout';
export { countFinished } from './marks';
export * from './orders';
export * from './prune';
export { add, cross, grow, intersect, pull, settle, subtract } from './scatter';
export * from './thin';
