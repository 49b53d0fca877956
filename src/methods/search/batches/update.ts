import type { KernelFunctions } from '../space/instance.js';
import { Kernel } from '../space/kernel.js';
import { recordBytesOf, type Space } from '../space/space.js';
import { type Medium, spanOf } from '../storage/store.js';
import { type Batch, INPUT_FIELDS, Input, OUTCOME_FIELDS, Outcome, Role, UPDATE_FIELDS, Update } from './batch.js';

const FINISHED_HEADER = 8;
/** An input has at most a bound for each tile of a shard of disks. */
const MOST_BOUNDS = 2 ** 16;

/** A list that stays in the kernel's memory until its update ends. */
interface Held {
  readonly role: number;
  readonly list: number;
  readonly end: number;
}

/** Updates the shards of one space: a pure function from lists to lists, with a kernel as its working memory. */
export class Updater {
  readonly #kernel: Kernel;
  readonly #cross: KernelFunctions['cross'];
  readonly #pull: KernelFunctions['pull'];
  readonly #settle: KernelFunctions['settle'];
  readonly #fills: boolean;
  /** Room for one layer, and for another or all that was seen. */
  readonly #held: number;
  readonly #passing: number;
  readonly #interior: number;
  readonly #border: number;
  readonly #seen: number;
  readonly #finished: number;
  readonly #finishedBytes: number;
  readonly #highBounds: number;
  readonly #lowBounds: number;
  readonly #noBounds: number;

  constructor(module: WebAssembly.Module, space: Space) {
    const kernel = new Kernel(module, space);
    const { rules } = space.plan;
    // `gather` writes one record past a list's end.
    const listBytes = (kernel.paddedTiles + 2) * recordBytesOf(space);
    kernel.set(kernel.reserveWorkspace());
    this.#kernel = kernel;
    this.#cross = rules.kind === 'balls' ? kernel.call.crossOrders : kernel.call.cross;
    this.#pull = rules.kind === 'balls' ? kernel.call.pullOrders : kernel.call.pull;
    // No move of a ball stays inside its tile.
    this.#settle = rules.kind === 'balls' ? kernel.call.subtract : kernel.call.settle;
    this.#fills = space.plan.fills;
    this.#held = kernel.reserve(2 * listBytes);
    this.#passing = kernel.reserve(listBytes);
    this.#interior = kernel.reserve(listBytes);
    this.#border = kernel.reserve(listBytes);
    this.#seen = kernel.reserve(2 * listBytes);
    this.#finishedBytes = finishedNote(space).length;
    this.#finished = kernel.reserve(this.#finishedBytes);
    this.#highBounds = kernel.reserve(MOST_BOUNDS);
    this.#lowBounds = kernel.reserve(MOST_BOUNDS);
    this.#noBounds = kernel.reserve(1);
  }

  run(batch: Batch, medium: Medium): Int32Array {
    const { program } = batch;
    const outcomes: number[] = [];
    const starts = [this.#interior, this.#border, this.#seen, this.#finished];
    let offset = batch.offset;
    for (let at = 0; at < program.length; at += UPDATE_FIELDS + program[at + Update.inputs] * INPUT_FIELDS) {
      const outcome = this.#update(batch, at, medium);
      let needed = 0;
      for (let field = Outcome.interior; field < OUTCOME_FIELDS; field++) needed += spanOf(outcome[field]);
      if (offset + needed > batch.end) break;
      for (let field = 0; field < OUTCOME_FIELDS; field++) {
        const length = outcome[field];
        outcomes.push(length);
        if (field < Outcome.interior || length === 0) continue;
        medium.write(batch.slabs[0], offset, this.#kernel.view(starts[field - Outcome.interior], length));
        offset += spanOf(length);
      }
    }
    medium.flush();
    return new Int32Array(outcomes);
  }

  #update(batch: Batch, at: number, medium: Medium): number[] {
    const { program, remembers } = batch;
    const kernel = this.#kernel;
    const { call } = kernel;
    const beneathLow = program[at + Update.beneathLow];
    const beneathHigh = program[at + Update.beneathHigh];
    kernel.bytes.fill(0, this.#finished, this.#finished + this.#finishedBytes);
    const held = this.#read(batch, at, medium);
    const bitmap = this.#finished + FINISHED_HEADER;

    let filled = 0;
    if (this.#fills)
      for (const { role, list, end } of held) if (role === Role.expand) filled += call.grow(list, end, bitmap);
    forEach(held, Role.expand, this.#cross);
    this.#pullAll(batch, at, medium);
    if (!this.#fills) forEach(held, Role.expand, this.#settle);
    forEach(held, Role.seen, call.subtract);
    if (held.some(({ role }) => role === Role.intersect)) {
      forEach(held, Role.intersect, call.intersect);
      call.gather(this.#interior, this.#border, bitmap, beneathLow, beneathHigh);
      forEach(held, Role.intersect, call.add);
    }
    const gathered = call.gather(this.#interior, this.#border, bitmap, beneathLow, beneathHigh);
    const states = this.#prune(batch, at, medium) ?? gathered;
    const { interiorEnd, borderEnd, links } = kernel.gathered();
    const outcome = [states, links, interiorEnd - this.#interior, borderEnd - this.#border, 0, 0];
    if (!remembers) return outcome;

    if (this.#fills) {
      // What is new is the growth of the lists, and the tiles that have left them.
      outcome[Outcome.states] = gathered + filled * kernel.space.bits - kernel.words[this.#finished / 4];
      kernel.words[this.#finished / 4] = states;
    } else outcome[Outcome.seen] = this.#remember(held, beneathLow, beneathHigh);
    const unfinished = states > 0 || outcome[Outcome.seen] > 0 || call.countFinished(bitmap) < kernel.space.tiles;
    if (unfinished) outcome[Outcome.finished] = this.#finishedBytes;
    return outcome;
  }

  /** Reads the shard's own inputs. */
  #read({ program, slabs }: Batch, at: number, medium: Medium): Held[] {
    const held: Held[] = [];
    let free = this.#held;
    for (let i = 0, input = at + UPDATE_FIELDS; i < program[at + Update.inputs]; i++, input += INPUT_FIELDS) {
      const role = program[input + Input.role];
      if (role === Role.pull || role === Role.add || role >= Role.highBounds) continue;
      const length = program[input + Input.length];
      const list = role === Role.finished ? this.#finished : free;
      medium.read(slabs[program[input + Input.slab]], program[input + Input.offset], this.#kernel.view(list, length));
      if (role === Role.finished) continue;
      held.push({ role, list, end: list + length });
      free += spanOf(length);
    }
    return held;
  }

  /** Adds what comes from other shards, a list at a time. */
  #pullAll({ program, slabs }: Batch, at: number, medium: Medium): void {
    const kernel = this.#kernel;
    const list = this.#passing;
    for (let i = 0, input = at + UPDATE_FIELDS; i < program[at + Update.inputs]; i++, input += INPUT_FIELDS) {
      const role = program[input + Input.role];
      if (role !== Role.pull && role !== Role.add) continue;
      const length = program[input + Input.length];
      medium.read(slabs[program[input + Input.slab]], program[input + Input.offset], kernel.view(list, length));
      const image = kernel.imagesOf(program[input + Input.symmetry]);
      if (role === Role.pull) this.#pull(list, list + length, program[input + Input.link], image);
      else kernel.call.add(list, list + length, image);
    }
  }

  /** Drops what the bounds rule out from the gathered lists, and returns the states left; null without bounds. */
  #prune({ program, slabs }: Batch, at: number, medium: Medium): number | null {
    let [high, lowCount] = [this.#noBounds, 0];
    for (let i = 0, input = at + UPDATE_FIELDS; i < program[at + Update.inputs]; i++, input += INPUT_FIELDS) {
      const role = program[input + Input.role];
      if (role < Role.highBounds) continue;
      const length = program[input + Input.length];
      const bounds = this.#kernel.view(role === Role.highBounds ? this.#highBounds : this.#lowBounds, length);
      medium.read(slabs[program[input + Input.slab]], program[input + Input.offset], bounds);
      if (role === Role.highBounds) high = this.#highBounds + program[input + Input.link];
      else lowCount = length;
    }
    if (lowCount === 0) return null;
    const slack = program[at + Update.slack];
    return this.#kernel.call.prune(this.#interior, this.#border, high, this.#lowBounds, lowCount, slack);
  }

  /** Merges the layer just expanded into what was seen before it. Returns the length of the tiles still unfinished. */
  #remember(held: readonly Held[], beneathLow: number, beneathHigh: number): number {
    const kernel = this.#kernel;
    const bitmap = this.#finished + FINISHED_HEADER;
    for (const { list, end } of held) kernel.call.add(list, end, 0);
    for (const { list, end } of held) kernel.call.markFinished(list, end, bitmap, beneathLow, beneathHigh);
    kernel.call.gather(this.#seen, this.#passing, bitmap, beneathLow, beneathHigh);
    const { interiorEnd, borderEnd } = kernel.gathered();
    kernel.bytes.copyWithin(interiorEnd, this.#passing, borderEnd);
    return interiorEnd - this.#seen + borderEnd - this.#passing;
  }
}

function forEach(held: readonly Held[], role: Role, apply: (list: number, end: number, image: 0) => void): void {
  for (const each of held) if (each.role === role) apply(each.list, each.end, 0);
}

/** A shard's note of finished tiles: a u32 count of the states in its lists if they fill, padding, and the bitmap. */
export function finishedNote(space: Space, listed = 0): Uint8Array {
  const note = new Uint32Array(FINISHED_HEADER / 4 + 2 * Math.ceil(space.tiles / 64));
  note[0] = listed;
  return new Uint8Array(note.buffer);
}
