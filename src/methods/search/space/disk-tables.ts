// Compiles disk rules to the tables that assembly/tables.ts describes.
import { range } from '../../../base/lists.js';
import type { DiskRules } from '../../../model/rules.js';
import { cycleOf } from '../one-goal.js';
import { BLOCKED, type Digits, FREE } from './digit-tables.js';
import type { Kernel } from './kernel.js';
import type { Plan } from './space.js';

export const colourOf = (size: number, colours: number): number => (size % colours) + 1;

export function writeDiskTables(kernel: Kernel, plan: Plan<DiskRules>, digits: Digits): void {
  const bitSteps = digits.channels.map((_, channel) => digits.stepTable(channel, plan.bitDigits));
  const shuffles = digits.radix === 4 && plan.bitDigits === 4;
  for (const [channel, steps] of bitSteps.entries()) {
    for (const [bit, after] of steps.entries()) {
      if (after !== FREE) continue;
      kernel.setBit(kernel.address('MASKS') + channel * kernel.tileBytes, bit);
      kernel.setBit(kernel.address('ANY_MASK'), bit);
    }
  }
  if (shuffles) writeShuffles(kernel, bitSteps);
  else writeLookup(kernel, bitSteps);

  const tileSteps = digits.channels.map((_, channel) => digits.stepTable(channel, plan.tileDigits));
  const legal = cycleOf(plan.rules) > 1 ? writeColours(kernel, plan, digits) : null;
  writeRoutes(kernel, tileSteps, legal);
}

function writeRoutes(kernel: Kernel, tileSteps: Int32Array[], legal: boolean[] | null): void {
  const { tiles, links: channels } = kernel.space;
  const [blocked, leaves] = [kernel.paddedTiles, kernel.paddedTiles + 1];
  const routes = new Uint16Array(tiles * channels).fill(blocked);
  const exits = new Uint32Array(tiles);
  for (const [channel, steps] of tileSteps.entries()) {
    for (let tile = 0; tile < tiles; tile++) {
      const after = steps[tile];
      if (after === BLOCKED || legal?.[after] === false) continue;
      routes[tile * channels + channel] = after === FREE ? leaves : after;
      if (after === FREE) exits[tile] |= 1 << channel;
    }
  }
  kernel.set({ channels, routes: kernel.place(routes), exits: kernel.place(exits) });
}

function writeLookup(kernel: Kernel, bitSteps: Int32Array[]): void {
  const usedBytes = Math.ceil(kernel.space.bits / 8);
  const width = kernel.tileBytes / 4;
  const rows = new Int32Array(usedBytes * 256 * width);
  for (const steps of bitSteps) {
    for (const [bit, after] of steps.entries()) {
      if (after >= 0) rows[((bit >> 3) * 256 + (1 << (bit & 7))) * width + (after >> 5)] |= 1 << after;
    }
  }
  // A byte's row is the union of its lowest bit's row and that of the rest.
  for (let row = 0; row < usedBytes * 256; row++) {
    const lowest = row & -row & 255;
    const [single, rest] = [((row & ~255) | lowest) * width, (row ^ lowest) * width];
    for (let word = 0; word < width; word++) rows[row * width + word] = rows[single + word] | rows[rest + word];
  }
  kernel.set({ usedBytes, lookup: kernel.place(rows) });
}

/** The vectors of assembly/shuffles.ts, in its order. */
function writeShuffles(kernel: Kernel, bitSteps: Int32Array[]): void {
  const leadsTo = (bit: number, after: number): boolean => bitSteps.some((steps) => steps[bit] === after);
  const byteOf = (holds: (bit: number) => boolean): number => range(8).reduce((byte, i) => byte | (+holds(i) << i), 0);
  const vector = (byteAt: (i: number) => number): number[] => range(16).map(byteAt);
  const nibbles = vector(
    (set) => set | byteOf((after) => range(4).some((bit) => (set >> bit) & 1 && leadsTo(bit, after))),
  );
  /** The states of a lane that a move reaches by one of these XORs on the position. */
  const mask = (lane: number, ...xors: number[]): number[] =>
    vector((byte) => {
      const first = 128 * lane + 8 * byte;
      return byteOf((i) => xors.some((xor) => leadsTo((first + i) ^ xor, first + i)));
    });
  const vectors = [
    nibbles.map((nibble) => nibble & 15),
    nibbles.map((nibble) => nibble << 4),
    vector(() => 15),
    ...[1, 4, 6, 8].map((xor) => vector((byte) => byte ^ xor)),
    vector((byte) => byte ^ ((byte ^ (byte >> 2)) & 1 ? 2 : 8)),
    ...[0x04, 0x08, 0x0c, 0x20, 0x30].map((xor) => mask(0, xor)),
    ...[0, 1].flatMap((lane) => [mask(lane, 0x10, 0x40), mask(lane, 0x80), mask(lane, 0xc0)]),
  ];
  kernel.bytes.set(vectors.flat(), kernel.address('SHUFFLES'));
}

/** Returns, for each tile, whether its own digits keep the colour rule. */
function writeColours(kernel: Kernel, { rules, bitDigits, tileDigits }: Plan<DiskRules>, digits: Digits): boolean[] {
  /** Stacks up `count` disks from size `first`, and notes the colours at each peg's two ends. */
  function stack(number: number, first: number, count: number, ends: Uint8Array): boolean {
    let legal = true;
    for (let i = 0, rest = number; i < count; i++, rest = Math.floor(rest / digits.radix)) {
      const [peg, colour] = [rest % digits.radix, colourOf(first + i, cycleOf(rules))];
      legal &&= ends[8 + peg] !== colour;
      ends[peg] ||= colour;
      ends[8 + peg] = colour;
    }
    return legal;
  }

  const palettes = kernel.reserve((cycleOf(rules) + 1) * 8 * kernel.tileBytes);
  for (let bit = 0; bit < kernel.space.bits; bit++) {
    const ends = new Uint8Array(16);
    if (!stack(bit, 0, bitDigits, ends)) continue;
    for (let colour = 0; colour <= cycleOf(rules); colour++) {
      for (let peg = 0; peg < rules.pegs; peg++) {
        if (colour === 0 || ends[8 + peg] !== colour)
          kernel.setBit(palettes + (colour * 8 + peg) * kernel.tileBytes, bit);
      }
    }
  }
  const ends = new Uint8Array(16 * kernel.space.tiles);
  const legal = range(kernel.space.tiles).map((tile) => stack(tile, bitDigits, tileDigits, ends.subarray(16 * tile)));
  kernel.set({ colouredPegs: rules.pegs, palettes, ends: kernel.place(ends) });
  return legal;
}
