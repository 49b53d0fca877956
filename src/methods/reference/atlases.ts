import type { Job } from '../../base/job.js';
import { type Rules, stateBound } from '../../model/rules.js';
import { Table } from './atlas.js';

/** The largest puzzle that gets a table, and the most states that all tables hold together. */
export const MAX_TABLE_STATES = 400_000;
const MAX_TABLES = 16;
const MAX_PUZZLES = 256;

/** What an engine remembers about one set of rules. */
export interface Entry {
  /** An upper bound on the number of states. Past 2^53 it only says that there are many. */
  readonly states: number;
  questions: number;
  table?: Table;
  building?: Promise<unknown>;
}

/** The tables of the small puzzles last asked about. */
export class Tables {
  private readonly entries = new Map<string, Entry>();

  entry(rules: Rules): Entry {
    const key = JSON.stringify(rules);
    const entry = this.entries.get(key) ?? { states: Number(stateBound(rules)), questions: 0 };
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (this.entries.size > MAX_PUZZLES) this.entries.delete(this.entries.keys().next().value as string);
    return entry;
  }

  /** Overlapping calls share one build. If the call that builds is cancelled, another takes over. */
  async table(rules: Rules, job: Job): Promise<Table> {
    const entry = this.entry(rules);
    while (entry.building) {
      await Promise.race([entry.building, new Promise((resolve) => job.signal.addEventListener('abort', resolve))]);
      job.signal.throwIfAborted();
    }
    if (entry.table) return entry.table;
    const built = Table.build(rules, job)
      .then((table) => this.keep(entry, table))
      .finally(() => {
        entry.building = undefined;
      });
    entry.building = Promise.allSettled([built]);
    return built;
  }

  /** Drops the tables that have gone unused longest, to make room. */
  private keep(entry: Entry, table: Table): Table {
    let [states, tables] = [entry.states, 1];
    for (const other of [...this.entries.values()].reverse()) {
      if (!other.table) continue;
      states += other.states;
      if (states > MAX_TABLE_STATES || ++tables > MAX_TABLES) Object.assign(other, { table: undefined, questions: 0 });
    }
    entry.table = table;
    return table;
  }
}

export const createTables = (): Tables => new Tables();
