import { proxy } from 'comlink';
import { runFailed } from '../../base/errors.js';
import type { Progress } from '../../base/job.js';
import { type Edition, SLIM_METHODS } from './editions.js';
import type { Inside } from './inside.js';
import { Peer } from './peer.js';

/** An engine's worker, with the ids of the calls that it has in hand. */
export interface Line {
  readonly edition: Edition;
  readonly peer: Peer<Inside>;
  readonly calls: Set<number>;
}

/** Gives each call a worker: the slim one until a method needs the whole, which then takes over for good. */
export class Lines {
  readonly #open = new Set<Line>();
  #current: Line | undefined;

  constructor(
    private readonly start: Record<Edition, () => Worker>,
    private readonly report: (id: number, progress: Progress) => void,
  ) {}

  take(id: number, method: string): Line {
    const edition = SLIM_METHODS.includes(method) ? (this.#current?.edition ?? 'slim') : 'whole';
    if (this.#current?.edition !== edition || this.#current.peer.ended) this.#current = this.#connect(edition);
    this.#current.calls.add(id);
    this.#endUnused();
    return this.#current;
  }

  release(id: number, line: Line): void {
    line.calls.delete(id);
    this.#endUnused();
  }

  /** The workers that these have started end with them. */
  close(): void {
    for (const { peer } of this.#open) peer.end(runFailed('the engine was closed'));
  }

  #connect(edition: Edition): Line {
    const line = { edition, peer: new Peer<Inside>(this.start[edition]()), calls: new Set<number>() };
    line.peer.tell((inside) => inside.connect(proxy(this.report)));
    this.#open.add(line);
    return line;
  }

  #endUnused(): void {
    for (const line of this.#open) {
      if (line === this.#current || line.calls.size > 0) continue;
      line.peer.end(runFailed('the worker was replaced'));
      this.#open.delete(line);
    }
  }
}
