import type { Platform } from '../../methods/context.js';
import type { SearchHost } from '../../methods/search/host.js';
import type { Tuning } from '../../methods/search/runtime.js';

export function nodePlatform(tuning: Partial<Tuning> = {}): Platform {
  let host: Promise<SearchHost> | undefined;
  return {
    nextTurn: () => new Promise((resolve) => setImmediate(resolve)),
    searchHost() {
      host ??= import('./search-host.js').then(({ nodeSearchHost }) => nodeSearchHost(tuning));
      return host;
    },
    close: async () => (await host)?.close(),
  };
}
