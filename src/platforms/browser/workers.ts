import { transfer } from 'comlink';
import { PegwiseError, runFailed } from '../../base/errors.js';
import type { Batch, Executor } from '../../methods/search/batches/batch.js';
import { Buffers, pack, unpack } from './packing.js';
import { Peer } from './peer.js';
import type { SearchWorker } from './search-worker.js';

/** Each worker costs a tab megabytes, and one coordinator cannot feed more. */
const MAX_WORKERS = 31;

/** An engine's search workers, started when first wanted. Batches never wait on one another, so searches share them. */
export class Workers {
  readonly #peers: Peer<SearchWorker>[] = [];
  readonly #buffers = new Buffers();

  executor(threads: number): Executor {
    const count = Math.min(threads - 1, MAX_WORKERS);
    let peers: Peer<SearchWorker>[] | undefined;
    let greeted = false;
    return {
      workers: count,
      callerHelps: true,
      ready: () => {
        if (!peers) {
          peers = this.#hire(count);
          Promise.allSettled(peers.map((peer) => peer.ask((worker) => worker.greet()))).then(() => {
            greeted = true;
          });
        }
        return greeted;
      },
      run: (batch) => {
        const idlest = (peers as Peer<SearchWorker>[]).reduce((best, peer) => (peer.load < best.load ? peer : best));
        return this.#send(idlest, batch);
      },
    };
  }

  close(): void {
    for (const peer of this.#peers) peer.end(runFailed('the engine was closed'));
  }

  /** A worker that has failed is replaced, for the next search. */
  #hire(count: number): Peer<SearchWorker>[] {
    for (let i = 0; i < count; i++) {
      if (this.#peers[i] && !this.#peers[i].ended) continue;
      this.#peers[i] = new Peer(new Worker(new URL('./search-worker.js', import.meta.url), { type: 'module' }));
    }
    return this.#peers.slice(0, count);
  }

  async #send(peer: Peer<SearchWorker>, batch: Batch): Promise<Int32Array> {
    try {
      if (crossOriginIsolated) return await peer.ask((worker) => worker.run(batch));
      const parcel = pack(batch, this.#buffers);
      const receipt = await peer.ask((worker) => worker.runParcel(transfer(parcel, [parcel.buffer])));
      return unpack(batch, receipt, this.#buffers);
    } catch (error) {
      throw error instanceof PegwiseError ? error : runFailed(`a worker failed: ${(error as Error).message}`);
    }
  }
}
