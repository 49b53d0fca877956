// Without cross-origin isolation a worker cannot see the slabs. A batch then travels with one buffer, which holds
// each extent that it reads, once. Another comes back with the output.
import {
  type Batch,
  INPUT_FIELDS,
  Input,
  OUTCOME_FIELDS,
  Outcome,
  UPDATE_FIELDS,
  Update,
} from '../../methods/search/batches/batch.js';
import type { BatchRunner } from '../../methods/search/batches/runner.js';
import { type Medium, spanOf } from '../../methods/search/storage/store.js';
import { memoryMedium } from './runner.js';

/** A batch whose output starts at 0 in slab 0, and whose inputs are all in slab 1, which is `buffer`. */
export interface Parcel extends Omit<Batch, 'slabs'> {
  readonly buffer: ArrayBuffer;
}

export interface Receipt {
  readonly outcomes: Int32Array;
  readonly buffer: ArrayBuffer;
}

const LEAST_BUFFER_BYTES = 2 ** 16;
/** Of one size. Outputs that outgrow their inputs would otherwise pile up. */
const MOST_SPARES = 16;

/**
 * Spare buffers, in sizes that are powers of two. Each fits its use, since V8 counts a buffer that arrives as newly
 * allocated: sending one large buffer to and fro costs more in garbage collections than all the copying does.
 */
export class Buffers {
  readonly #spare = new Map<number, ArrayBuffer[]>();

  take(bytes: number): ArrayBuffer {
    const size = 2 ** Math.ceil(Math.log2(Math.max(bytes, LEAST_BUFFER_BYTES)));
    return this.#spare.get(size)?.pop() ?? new ArrayBuffer(size);
  }

  give(buffer: ArrayBuffer): void {
    const spare = this.#spare.get(buffer.byteLength) ?? [];
    if (spare.length < MOST_SPARES) this.#spare.set(buffer.byteLength, [...spare, buffer]);
  }
}

export function pack({ slabs, ...batch }: Batch, buffers: Buffers): Parcel {
  const program = batch.program.slice();
  const places = slabs.map(() => new Map<number, number>());
  const copies: { source: Uint8Array; place: number }[] = [];
  let size = 0;

  for (let at = 0; at < program.length; ) {
    const end = at + UPDATE_FIELDS + program[at + Update.inputs] * INPUT_FIELDS;
    for (at += UPDATE_FIELDS; at < end; at += INPUT_FIELDS) {
      const slab = program[at + Input.slab];
      const offset = program[at + Input.offset];
      let place = places[slab].get(offset);
      if (place === undefined) {
        const source = new Uint8Array(slabs[slab] as ArrayBuffer, offset, program[at + Input.length]);
        place = size;
        size += spanOf(source.length);
        places[slab].set(offset, place);
        copies.push({ source, place });
      }
      program[at + Input.slab] = 1;
      program[at + Input.offset] = place;
    }
  }

  const buffer = buffers.take(size);
  const bytes = new Uint8Array(buffer);
  for (const { source, place } of copies) bytes.set(source, place);
  return { ...batch, program, offset: 0, end: batch.end - batch.offset, buffer };
}

/** What the worker does. The output is seldom larger than the inputs, so its buffer starts at their size. */
export async function runParcel({ buffer, ...batch }: Parcel, runner: BatchRunner, buffers: Buffers): Promise<Receipt> {
  let output = buffers.take(buffer.byteLength);
  const write: Medium['write'] = (_, offset, source) => {
    const end = offset + spanOf(source.length);
    if (end > output.byteLength) {
      const outgrown = new Uint8Array(output);
      output = buffers.take(end);
      new Uint8Array(output).set(outgrown);
    }
    memoryMedium.write(output, offset, source);
  };
  const outcomes = await runner.run({ ...batch, slabs: [output, buffer] }, { ...memoryMedium, write });
  buffers.give(buffer);
  return { outcomes, buffer: output };
}

/** Copies what a parcel wrote to where its batch would have written it. */
export function unpack(batch: Batch, { outcomes, buffer }: Receipt, buffers: Buffers): Int32Array {
  new Uint8Array(batch.slabs[0] as ArrayBuffer).set(writtenTo(buffer, outcomes), batch.offset);
  buffers.give(buffer);
  return outcomes;
}

function writtenTo(buffer: ArrayBuffer, outcomes: Int32Array): Uint8Array {
  let length = 0;
  for (let at = 0; at < outcomes.length; at++) {
    if (at % OUTCOME_FIELDS >= Outcome.interior && outcomes[at] > 0) length += spanOf(outcomes[at]);
  }
  return new Uint8Array(buffer, 0, length);
}
