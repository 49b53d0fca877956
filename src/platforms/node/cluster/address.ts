import { isIP } from 'node:net';
import type { RedisOptions } from 'ioredis';
import { badInput } from '../../../base/errors.js';

const FORM = 'redis://[user:password@]host[:port][/database], or rediss:// for TLS';

export interface Address {
  /** The URL without its user and password. No message holds more of it than this. */
  readonly shown: string;
  readonly options: Pick<RedisOptions, 'host' | 'port' | 'db' | 'username' | 'password' | 'tls'>;
}

/** ioredis is never given the URL. Its own reading uses TLS only for a lower-case `rediss`, and obeys any query. */
export function readAddress(url: string): Address {
  const parsed = URL.parse(url);
  // A bare / ? or # in a password would push the start of it into the host, and the rest into the path or the query.
  const database = parsed && /^\/?(\d*)$/.exec(`${parsed.pathname}${parsed.search}${parsed.hash}`)?.[1];
  if (!parsed?.host || !/^rediss?:$/.test(parsed.protocol) || database === undefined) {
    throw badInput(`\`cluster\` must be a URL with no query, and its password percent-encoded: ${FORM}`, 'cluster');
  }
  const host = parsed.hostname.replace(/^\[(.*)\]$/, '$1');
  return {
    shown: `${parsed.protocol}//${parsed.host}${parsed.pathname}`,
    options: {
      host,
      port: Number(parsed.port || 6379),
      db: Number(database),
      username: decoded(parsed.username),
      password: decoded(parsed.password),
      // Hosts that share an address tell their servers apart by this name, which TLS forbids to be a number.
      tls: parsed.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
    },
  };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw badInput('the user or password in `cluster` has a bare %: write it as %25', 'cluster');
  }
}
