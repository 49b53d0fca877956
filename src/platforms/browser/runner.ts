import { runFailed } from '../../base/errors.js';
import { BatchRunner } from '../../methods/search/batches/runner.js';
import { mediumWith } from '../../methods/search/storage/store.js';
import { moduleLoader } from '../../methods/wasm/modules.js';

async function download(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw runFailed(`cannot load ${url}: the server answered ${response.status}`);
  return response.arrayBuffer();
}

export const createRunner = (): BatchRunner => new BatchRunner(moduleLoader(download));

export const memoryMedium = mediumWith((target, source) => target.set(source));
