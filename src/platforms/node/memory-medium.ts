import { mediumWith } from '../../methods/search/storage/store.js';

/** Below this, the call into Node costs more than it saves. */
const NATIVE_COPY_BYTES = 1024;

/**
 * V8 copies shared memory a word at a time, in case another thread is writing it, which none is. Filling a buffer
 * with a pattern of its own length is a plain `memcpy`, and makes a whole sweep a tenth faster.
 */
export const memoryMedium = mediumWith((target, source) => {
  if (source.length < NATIVE_COPY_BYTES) target.set(source);
  else Buffer.prototype.fill.call(target, source);
});
