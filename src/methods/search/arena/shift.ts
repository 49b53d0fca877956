import { type Globals, Instance } from '../space/instance.js';

/** A kernel call is short, because V8 swaps in optimised code only between calls. */
const STEPS_PER_CALL = 8;

/** A spell of work on the sweep in an arena: all that a thread needs for it. */
export interface Shift {
  readonly kernel: string;
  readonly memory: WebAssembly.Memory;
  readonly globals: Globals;
  readonly milliseconds: number;
}

/** Ends early if the sweep stops running. */
export function work({ call }: Instance, milliseconds: number): void {
  const end = performance.now() + milliseconds;
  while (call.work(STEPS_PER_CALL) && performance.now() < end);
}

export function workShift(module: WebAssembly.Module, { memory, globals, milliseconds }: Shift): void {
  const instance = new Instance(module, memory);
  instance.set(globals);
  work(instance, milliseconds);
}
