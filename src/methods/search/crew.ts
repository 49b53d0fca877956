import type { Shift } from './arena/shift.js';
import type { Batch, Executor } from './batches/batch.js';

/** One thread that runs batches. */
export interface Hand {
  /** Whether it has failed for good. */
  readonly ended: boolean;
  /** Settles once it has started, or failed to. */
  greet(): Promise<unknown>;
  run(batch: Batch | Shift): Promise<Int32Array>;
  end(): Promise<void> | void;
}

interface Member {
  readonly hand: Hand;
  greeted: boolean;
  /** The batches that it has not answered. */
  load: number;
}

/** An engine's threads, started when first wanted. Batches never wait on one another, so searches share them. */
export class Crew {
  readonly #members: Member[] = [];

  constructor(private readonly hire: () => Hand) {}

  /** Runs batches on the first `workers` of them. */
  executor(workers: number, callerHelps: boolean): Executor {
    let team: Member[] = [];
    return {
      workers,
      callerHelps,
      ready: () => {
        if (team.length === 0) team = Array.from({ length: workers }, (_, i) => this.#member(i));
        return team.every(({ greeted }) => greeted);
      },
      run(batch) {
        const idlest = team.reduce((best, member) => (member.load < best.load ? member : best));
        idlest.load++;
        return idlest.hand.run(batch).finally(() => idlest.load--);
      },
    };
  }

  async close(): Promise<void> {
    await Promise.all(this.#members.map(({ hand }) => hand.end()));
  }

  /** One that has failed is replaced, for the next search. */
  #member(i: number): Member {
    if (this.#members[i]?.hand.ended === false) return this.#members[i];
    const member = { hand: this.hire(), greeted: false, load: 0 };
    // Its first batch reports a failure to start.
    Promise.allSettled([member.hand.greet()]).then(() => {
      member.greeted = true;
    });
    this.#members[i] = member;
    return member;
  }
}
