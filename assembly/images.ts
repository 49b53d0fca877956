import { LOW_TILE_IMAGES, lowTiles } from './layout';

/** `image` is the address of a symmetry's images. */
@inline export function imageOfTile(number: usize, image: usize): usize {
  const high = number / lowTiles, images = image + LOW_TILE_IMAGES;
  return load<u32>(images + ((number - high * lowTiles) << 2)) + load<u32>(images + ((lowTiles + high) << 2));
}
