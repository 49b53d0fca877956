import type { Redis, RedisOptions } from 'ioredis';

type Options = Omit<RedisOptions, 'replyMapping'>;

export interface Connections {
  /** BullMQ makes the others as duplicates of it. */
  readonly redis: Redis;
  disconnect(): void;
}

/**
 * Connections that end together, for good. If Redis has been away for some seconds, BullMQ connects again after it
 * is closed, and the process would never exit.
 */
export function openConnections(Client: typeof Redis, options: Options): Connections {
  const all: Redis[] = [];
  let ended = false;

  class Connection extends Client {
    override connect(): Promise<void> {
      return ended ? Promise.reject(new Error('Connection is closed.')) : super.connect();
    }
  }

  function open(settings: Options): Redis {
    // ioredis prints the errors that nobody hears. They show as a lost connection.
    const redis = new Connection(settings).on('error', () => {});
    all.push(redis);
    return Object.assign(redis, { duplicate: (changes?: Options) => open({ ...settings, ...changes }) });
  }

  return {
    redis: open(options),
    disconnect() {
      ended = true;
      for (const redis of all) redis.disconnect();
    },
  };
}
