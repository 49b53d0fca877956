import { IDENTITY, type Symmetry } from '../../../model/symmetry.js';
import type { Runtime } from '../runtime.js';
import type { Shard } from '../shards.js';
import type { Plan, Space } from '../space/space.js';
import type { Extent, Slab, Slabs } from '../storage/slabs.js';
import { BATCHES_PER_WORKER, type Batch, OUTCOME_FIELDS, Outcome, type Role, Update } from './batch.js';

/** A shard's states in one layer, as two sorted lists. */
export interface Part {
  readonly interior: Extent | null;
  /** The tiles that can leave the shard. */
  readonly border: Extent | null;
  /** Bit (link mod 32) for the links by which they can. */
  readonly links: number;
}

/** What a shard saw before the current layer, if it `remembers`. With neither part, it has seen all of its states. */
export interface History {
  readonly seen: Extent | null;
  readonly finished: Extent | null;
}

export type AddInput = (role: Role, extent: Extent | null, link?: number, symmetry?: Symmetry) => void;

export interface Order {
  readonly shard: Shard;
  /** The length of the update's inputs, as a measure of its work. */
  readonly bytes: number;
}

/** One update for each of some shards. */
export interface Round<T extends Order> {
  readonly space: Space;
  readonly remembers: boolean;
  readonly orders: readonly T[];
  inputs(order: T, add: AddInput): void;
  slack?(order: T): number;
  accept(order: T, states: number, part: Part, history: History): void;
}

/** What an update costs before it reads anything, in bytes of input. */
const UPDATE_BYTES = 2000;
/** Unless its tiles fill, an update reads two layers for the one that it writes. */
const INPUT_TO_OUTPUT = 1.8;

/** Runs a round in batches, on this thread or the executor's. */
export async function dispatch<T extends Order>(round: Round<T>, runtime: Runtime): Promise<void> {
  const { job, slabs, runner, executor, tuning } = runtime;
  const queue = new Queue(round, slabs);
  const runHere = (batch: Batch): Promise<Int32Array> => runner.run(batch, slabs.store.medium);

  async function runBatch(bytes: number, run: (batch: Batch) => Promise<Int32Array>): Promise<void> {
    const output = slabs.open();
    const orders = queue.take(Math.min(bytes, tuning.mostBatchBytes), output);
    queue.settle(orders, output, await run(encode(round, orders, output)));
    await job.pace();
  }

  // This thread does small rounds itself, and works on a large one while the others start.
  const large = queue.bytes > tuning.inlineBytes;
  while (queue.bytes > 0 && !(executor && large && executor.ready())) await runBatch(queue.bytes, runHere);
  if (!executor || queue.bytes === 0) return;

  // A short round sends each worker one batch, with its whole share. In a long one a worker has a second batch in
  // hand, and batches shrink towards the end, so that the threads finish together.
  const threads = executor.workers + Number(executor.callerHelps);
  const least = Math.min(tuning.leastBatchBytes, queue.bytes / threads);
  const inFlight = queue.bytes > threads * BATCHES_PER_WORKER * least ? BATCHES_PER_WORKER : 1;
  const send = (): Promise<void> =>
    runBatch(Math.max(least, queue.bytes / threads / BATCHES_PER_WORKER), (batch) => executor.run(batch, job.signal));
  // This thread takes the smallest batches and pauses after each, so that a worker's answer never waits long.
  const help = (): Promise<void> => runBatch(least, runHere).then(() => job.pause());

  // Every batch must settle before an error goes up, or a worker could write to a slab that has been recycled.
  let failure: { error: unknown } | undefined;
  async function pump(next: () => Promise<void>): Promise<void> {
    try {
      while (queue.bytes > 0 && !failure) await next();
    } catch (error) {
      failure ??= { error };
    }
  }
  const pumps = Array.from({ length: executor.workers * inFlight }, () => pump(send));
  if (executor.callerHelps) pumps.push(pump(help));
  await Promise.all(pumps);
  if (failure) throw failure.error;
}

/** The updates of a round that are still to be run. */
class Queue<T extends Order> {
  bytes = 0;
  /** The last is next. */
  readonly #waiting: T[] = [];

  constructor(
    private readonly round: Round<T>,
    private readonly slabs: Slabs,
  ) {
    this.#putBack(round.orders, 0);
  }

  /** About that many bytes of updates, or as many as the output has room for. */
  take(bytes: number, output: Slab): T[] {
    const room = (output.capacity - output.used) * (this.round.space.plan.fills ? 1 : INPUT_TO_OUTPUT);
    const orders: T[] = [];
    for (const left = Math.max(0, this.bytes - Math.min(bytes, room)); this.bytes > left; ) {
      const order = this.#waiting.pop() as T;
      orders.push(order);
      this.bytes -= order.bytes + UPDATE_BYTES;
    }
    return orders;
  }

  /** Hands each outcome to the round. The updates for which the output had no room wait again. */
  settle(orders: readonly T[], output: Slab, outcomes: Int32Array): void {
    const { round, slabs } = this;
    const done = outcomes.length / OUTCOME_FIELDS;
    for (let i = 0, at = 0; i < done; i++, at += OUTCOME_FIELDS) {
      const interior = slabs.claim(output, outcomes[at + Outcome.interior]);
      const border = slabs.claim(output, outcomes[at + Outcome.border]);
      const seen = slabs.claim(output, outcomes[at + Outcome.seen]);
      const finished = slabs.claim(output, outcomes[at + Outcome.finished]);
      const part = { interior, border, links: outcomes[at + Outcome.links] };
      round.accept(orders[i], outcomes[at + Outcome.states], part, { seen, finished });
    }
    this.#putBack(orders, done);
    slabs.putBack(output, done < orders.length);
  }

  #putBack(orders: readonly T[], from: number): void {
    for (let i = orders.length - 1; i >= from; i--) {
      this.#waiting.push(orders[i]);
      this.bytes += orders[i].bytes + UPDATE_BYTES;
    }
  }
}

const planTexts = new WeakMap<Plan, string>();

function textOf(plan: Plan): string {
  if (!planTexts.has(plan)) planTexts.set(plan, JSON.stringify(plan));
  return planTexts.get(plan) as string;
}

function encode<T extends Order>(round: Round<T>, orders: readonly T[], output: Slab): Batch {
  const indices = new Map<Slab, number>([[output, 0]]);
  const program: number[] = [];
  let update = 0;
  const add: AddInput = (role, extent, link = 0, symmetry = IDENTITY) => {
    if (!extent) return;
    const index = indices.get(extent.slab) ?? indices.size;
    if (index === indices.size) indices.set(extent.slab, index);
    program.push(role, index, extent.offset, extent.length, link, symmetry);
    program[update + Update.inputs]++;
  };
  for (const order of orders) {
    update = program.length;
    const [beneathLow, beneathHigh] = round.space.coloursOnTop(order.shard.key);
    program.push(0, beneathLow, beneathHigh, round.slack?.(order) ?? 0);
    round.inputs(order, add);
  }
  return {
    plan: textOf(round.space.plan),
    remembers: round.remembers,
    program: new Int32Array(program),
    slabs: Array.from(indices.keys(), (slab) => slab.handle),
    offset: output.used,
    end: output.capacity,
  };
}
