/** The width of a tile in 128-bit lanes, 1 to 4, or 32 for those of wide/. Each target in asconfig.json sets it. */
declare const LANES: i32;
