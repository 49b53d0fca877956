// Where things lie in the arena. The host fills them in (src/methods/search/arena/).
export * from '../../src/methods/search/arena/layout';

/** Whether the tiles are those of ../wide/. The code for the other kind compiles away. */
export const WIDE = LANES == 32;

/** States to a tile. */
export let bits: u32 = 0;
export let shards: usize = 0;
export let shardsEnd: usize = 0;
export let goals: usize = 0;
export let goalsEnd: usize = 0;
/** u32: the shards to update in this layer. */
export let queue: usize = 0;
/** u64 by layer, since the host last asked. */
export let sizes: usize = 0;
export let slotBytes: usize = 0;
/** u32: this thread's own slot. An update writes its list there, and leaves the old list's slot in its place. */
export let spare: usize = 0;
