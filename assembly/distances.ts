// Takes a shard's distances to its image under a symmetry. JavaScript needs four times as long.

@inline function moveOne<T>(tile: usize, source: usize, image: u64): void {
  store<T>(tile + (<usize>image & 0xffff) * sizeof<T>(), load<T>(source));
}

@inline function moveAll<T>(target: usize, source: usize, tiles: usize, tilesEnd: usize, bits: usize, bitsEnd: usize): void {
  for (; tiles < tilesEnd; tiles += 4) {
    const tile = target + load<u32>(tiles) * sizeof<T>();
    let bit = bits;
    for (; bit + 8 <= bitsEnd; bit += 8, source += 4 * sizeof<T>()) {
      const four = load<u64>(bit);
      moveOne<T>(tile, source, four);
      moveOne<T>(tile, source + sizeof<T>(), four >> 16);
      moveOne<T>(tile, source + 2 * sizeof<T>(), four >> 32);
      moveOne<T>(tile, source + 3 * sizeof<T>(), four >> 48);
    }
    for (; bit < bitsEnd; bit += 2, source += sizeof<T>()) moveOne<T>(tile, source, load<u16>(bit));
  }
}

/** A distance has `bytes` bytes. It goes to the sum of a u32 of `tiles` and a u16 of `bits`, the latter running fastest. */
export function moveDistances(target: usize, source: usize, bytes: u32, tiles: usize, tilesEnd: usize, bits: usize, bitsEnd: usize): void {
  if (bytes == 1) moveAll<u8>(target, source, tiles, tilesEnd, bits, bitsEnd);
  else if (bytes == 2) moveAll<u16>(target, source, tiles, tilesEnd, bits, bitsEnd);
  else moveAll<u32>(target, source, tiles, tilesEnd, bits, bitsEnd);
}
