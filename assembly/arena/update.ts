// One shard's step from a layer to the next, where the lists lie.
import { gather } from '../gather';
import { borderEnd, borderLinks, interiorEnd } from '../layout';
import { setBit } from '../marks';
import { crossOrders, pullOrders } from '../orders';
import { cross, grow, pull, subtract, touch } from '../scatter';
import { gather as gatherWide, plant as plantWide } from '../wide/gather';
import { cross as crossWide, grow as growWide, pull as pullWide } from '../wide/scatter';
import { BALLS, bits, BORDER, BORDER_END, EDGE_BYTES, EDGES, EDGES_END, FINISHED, LINKS, LIST, LIST_END, LISTED, NEWEST } from './layout';
import { NEXT_BORDER, NEXT_BORDER_END, NEXT_LINKS, spare, UNFINISHED, WIDE } from './layout';

@inline export function field(shard: usize, offset: usize): usize {
  return load<u32>(shard + offset);
}

/** Returns the number of full tiles. */
@inline function expand(shard: usize, finished: usize): u32 {
  const list = field(shard, LIST), end = field(shard, LIST_END);
  if (WIDE) {
    crossWide(list, end);
    return growWide(list, end, finished);
  }
  const border = field(shard, BORDER), last = field(shard, BORDER_END);
  if (BALLS) {
    crossOrders(border, last);
    return 0;
  }
  const filled = grow(list, end, finished) + grow(border, last, finished);
  cross(list, end);
  cross(border, last);
  return filled;
}

/** Takes the lists that were just gathered, and gives up the old slot. */
function keep(shard: usize, states: u32): void {
  const list = load<u32>(spare);
  store<u32>(spare, field(shard, LIST));
  store<u32>(shard + LIST, list);
  store<u32>(shard + LIST_END, interiorEnd);
  store<u32>(shard + NEXT_BORDER_END, borderEnd);
  store<u32>(shard + NEXT_LINKS, borderLinks);
  store<u32>(shard + LISTED, states);
}

export function update(shard: usize): void {
  const finished = field(shard, FINISHED), filled = expand(shard, finished);
  for (let edge = field(shard, EDGES), end = field(shard, EDGES_END); edge < end; edge += EDGE_BYTES) {
    const source = field(edge, 0), link = field(edge, 4);
    if (!((field(source, LINKS) >> link) & 1)) continue;
    if (WIDE) pullWide(field(source, BORDER), field(source, BORDER_END), link, field(edge, 8));
    else if (BALLS) pullOrders(field(source, BORDER), field(source, BORDER_END), <u32>link);
    else pull(field(source, BORDER), field(source, BORDER_END), link, field(edge, 8));
  }
  const list = field(spare, 0), border = field(shard, NEXT_BORDER);
  if (BALLS) {
    subtract(field(shard, BORDER), field(shard, BORDER_END));
    subtract(border, field(shard, NEXT_BORDER_END));
  }
  const states = WIDE ? gatherWide(list, border, finished) : gather(list, border, finished, 0, 0);
  store<u32>(shard + NEWEST, BALLS ? states : states + filled * bits - load<u32>(shard + LISTED));
  store<u32>(shard + UNFINISHED, load<u32>(shard + UNFINISHED) - filled);
  keep(shard, states);
}

/** Makes one state the shard's next layer. */
export function seed(shard: usize, tile: usize, bit: usize): void {
  const list = field(spare, 0), border = field(shard, NEXT_BORDER);
  if (WIDE) plantWide(list, border, tile, bit);
  else {
    setBit(touch(tile), bit);
    gather(list, border, field(shard, FINISHED), 0, 0);
  }
  keep(shard, 1);
}
