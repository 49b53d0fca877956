// Where the tables lie. The host fills them (src/methods/search/space/); the kernels know no rules.

// The hottest tables have fixed addresses, which need no bounds check.

/** For tiles of four four-valued digits: the vectors of `shuffles.ts`. */
export const SHUFFLES: usize = 1024;
/** The tile with every state. */
export const FULL: usize = 1536;
/** The union of the channels' masks. */
export const ANY_MASK: usize = 1600;
/** A tile to work in. */
export const SPARE: usize = 1664;
/** Three u32 that `gather` leaves: the ends of its two lists, and a superset of their tiles' exits. */
export const GATHERED: usize = 1728;
/** By channel, the tile of states whose own pieces leave that channel's pegs free. */
export const MASKS: usize = 2048;
/** The first address that the host may use. */
export const FREE: usize = 8192;

/** A channel is a move, or both moves between two pegs. It takes a tile to at most one other. */
export let channels: usize = 0;
/** The number of tiles in a shard, rounded up to a multiple of 64. */
export let tiles: usize = 0;
/**
 * u16 by tile and channel: the tile that it leads to, `tiles` if it is blocked, `tiles + 1` if out of the shard.
 * For `orders.ts` it is u32, as described there.
 */
export let routes: usize = 0;
/** u32 by tile: bit (link mod 32) for each link by which it leaves the shard. */
export let exits: usize = 0;
/** A tile by byte position and byte value: where those states go by moves inside the tile. 0: use SHUFFLES. */
export let lookup: usize = 0;
/** How many bytes of a tile hold states. */
export let usedBytes: usize = 0;
/** Tables of u16, 256 bytes apart: the bit permutations that routes name in `orders.ts`. */
export let reorders: usize = 0;

// The colour rule. A colour counts from 1, and 0 is none.

/** 0 without a colour rule. */
export let colouredPegs: usize = 0;
/** By tile, 16 bytes: for each peg the colour of the highest of the tile digits' disks, then of the lowest. */
export let ends: usize = 0;
/** A tile by colour and peg: the states that are legal on that peg when that colour lies beneath them. */
export let palettes: usize = 0;

/** A tile by number: the dense copy of the shard being stepped. All zero between steps. */
export let scratch: usize = 0;
/** u8 by tile: whether the scratch may hold anything there. */
export let flags: usize = 0;
