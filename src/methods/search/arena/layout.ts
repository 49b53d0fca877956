// What the threads of a sweep share in the arena. Both sides compile this file. Its addresses are below FREE,
// and past all that ../space/layout.ts and the wide tiles' tables take.

// Counters that only rise: the updates that were handed out, those that may be, and those that are done. Each has a
// cache line of its own.
export const TAKEN = 7680;
export const OFFERED = 7744;
export const DONE = 7808;

/** One of the four below. */
export const STATUS = 7872;
export const RUNNING = 0;
/** The layers that the host asked for have been found. */
export const PAUSED = 1;
export const EXHAUSTED = 2;
/** The host wants no more. */
export const STOPPED = 3;

/** The layers found since the host last asked, how many it asked for, and the first of them with a goal, or 0. */
export const FOUND = 7876;
export const WANTED = 7880;
export const GOAL_LAYER = 7884;
/** The first of the free slots, or 0. Each starts with the address of the next. */
export const FREE_SLOT = 7888;
/** The first slot that was never used. */
export const FRESH_SLOT = 7892;
/** What TAKEN was when the layer began. */
export const FIRST_TAKEN = 7896;

/** A shard's fields, each a u32. Its list lies in a slot, and is 0 while it has none. */
export const LIST = 0;
export const LIST_END = 4;
/** What its neighbours read, and the links by which that can leave. */
export const BORDER = 8;
export const BORDER_END = 12;
export const LINKS = 16;
/** The same for the layer under way. Until the shard's update, the border of its layer before lies there. */
export const NEXT_BORDER = 20;
export const NEXT_BORDER_END = 24;
export const NEXT_LINKS = 28;
/** The states in its lists, and those that its last update found. */
export const LISTED = 32;
export const NEWEST = 36;
/** The address of a bit for each finished tile, and how many tiles are not. */
export const FINISHED = 40;
export const UNFINISHED = 44;
export const WEIGHT = 48;
/** The ways in:   | u32 the shard that it comes from | u32 the link | u32 the symmetry's images, or 0 | */
export const EDGES = 52;
export const EDGES_END = 56;
export const SHARD_BYTES = 64;
export const EDGE_BYTES = 12;

/** A goal:   | u32 its shard | u32 its tile | u32 its bit | */
export const GOAL_BYTES = 12;

/** What leaves a shard from a wide tile:   | the strip with disk 5 on p | on q | u32 tile * 8 + channel | */
export const EXIT_BYTES = 36;
