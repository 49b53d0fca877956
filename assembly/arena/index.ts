export { channels, flags, links, lookup, lowTiles, memo, reorders, routes, scratch, tiles, usedBytes } from '../layout';
export { bits, goals, goalsEnd, queue, shards, shardsEnd, sizes, slotBytes, spare } from './layout';
export { open, plant } from './layers';
export * from './work';
