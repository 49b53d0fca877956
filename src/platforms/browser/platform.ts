import type { Platform } from '../../methods/context.js';
import type { SearchHost } from '../../methods/search/host.js';

export function browserPlatform(): Platform {
  // A message to oneself waits its turn behind the others, without the 4 ms that a timer would add.
  const { port1, port2 } = new MessageChannel();
  const waiting: ((value?: unknown) => void)[] = [];
  port1.onmessage = () => waiting.shift()?.();
  const nextTurn = (): Promise<unknown> =>
    new Promise((resolve) => {
      waiting.push(resolve);
      port2.postMessage(null);
    });

  let host: Promise<SearchHost> | undefined;
  return {
    nextTurn,
    searchHost() {
      host ??= import('./search-host.js').then(({ browserSearchHost }) => browserSearchHost());
      return host;
    },
    close: async () => (await host)?.close(),
  };
}
