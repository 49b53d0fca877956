import type { ReadKernel } from '../context.js';

/** The kernel for each tile width, from one lane. Written out in full, so that bundlers find the files. */
const kernelUrl = (lanes: number): URL =>
  [
    () => new URL('./lanes1.wasm', import.meta.url),
    () => new URL('./lanes2.wasm', import.meta.url),
    () => new URL('./lanes3.wasm', import.meta.url),
    () => new URL('./lanes4.wasm', import.meta.url),
  ][lanes - 1]();

export type ModuleLoader = (lanes: number) => Promise<WebAssembly.Module>;

/** Compiles each width once, from however the platform reads a file. */
export function moduleLoader(read: ReadKernel): ModuleLoader {
  const modules: WebAssembly.Module[] = [];
  return async (lanes) => {
    modules[lanes] ??= new WebAssembly.Module(await read(() => kernelUrl(lanes)));
    return modules[lanes];
  };
}
