// Where things lie in the arena. The host fills them in (src/methods/search/arena/).
export * from '../../src/methods/search/arena/layout';

// The kind of tile, by the build. The code for the other kinds compiles away.
/** Those of ../orders.ts. They do not fill, so an update removes the last two layers. All of them are in the border. */
export const BALLS = LANES == 1;
/** Those of ../wide/. Their border has only their exits. */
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
