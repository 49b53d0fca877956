import type { DiskRules } from '../../../model/rules.js';
import type { State } from '../../../model/state.js';
import type { Symmetry } from '../../../model/symmetry.js';
import { cycleOf } from '../one-goal.js';
import { Digits, FREE } from './digit-tables.js';
import { colourOf, writeDiskTables } from './disk-tables.js';
import type { Kernel } from './kernel.js';
import type { Place, Plan, Space } from './space.js';

/** Disks: the smallest digits make the bit, the next the tile, and the rest the shard, whose key has the largest first. */
export class DiskSpace implements Space {
  readonly bits: number;
  readonly tiles: number;
  readonly links: number;
  readonly #digits: Digits;

  constructor(readonly plan: Plan<DiskRules>) {
    this.#digits = new Digits(plan.rules);
    this.bits = this.#digits.radix ** plan.bitDigits;
    this.tiles = this.#digits.radix ** plan.tileDigits;
    this.links = this.#digits.channels.length;
  }

  locate(state: State): Place {
    const { bitDigits, tileDigits } = this.plan;
    const digits = this.#digits.of(state);
    return {
      bit: this.#digits.join(digits.slice(0, bitDigits)),
      tile: this.#digits.join(digits.slice(bitDigits, bitDigits + tileDigits)),
      shard: String.fromCharCode(...digits.slice(bitDigits + tileDigits).reverse()),
    };
  }

  stateAt({ shard, tile, bit }: Place): State {
    return this.#digits.stateOf([
      ...this.#digits.split(bit, this.plan.bitDigits),
      ...this.#digits.split(tile, this.plan.tileDigits),
      ...Array.from(shard, (digit) => digit.charCodeAt(0)).reverse(),
    ]);
  }

  follow(shard: string, link: number): string | null {
    const step = this.#digits.steps[link];
    let at = shard.length - 1;
    while (at >= 0 && step[shard.charCodeAt(at)] === FREE) at--;
    const after = at < 0 ? FREE : step[shard.charCodeAt(at)];
    if (after < 0) return null;
    const digit = String.fromCharCode(after);
    const beneath = shard.lastIndexOf(digit, at);
    if (beneath >= 0 && cycleOf(this.plan.rules) > 1 && (at - beneath) % cycleOf(this.plan.rules) === 0) return null;
    return shard.slice(0, at) + digit + shard.slice(at + 1);
  }

  coloursOnTop(shard: string): [number, number] {
    const { n, pegs } = this.plan.rules;
    const colours = cycleOf(this.plan.rules);
    const words: [number, number] = [0, 0];
    for (let peg = 0; colours > 1 && peg < pegs; peg++) {
      const at = shard.lastIndexOf(String.fromCharCode(peg));
      if (at >= 0) words[peg >> 2] |= colourOf(n - 1 - at, colours) << (8 * (peg & 3));
    }
    return words;
  }

  mapDigits(symmetry: Symmetry): Uint16Array {
    return this.#digits.image(symmetry);
  }

  mapLink(symmetry: Symmetry, link: number): number {
    return this.#digits.mapChannel(symmetry, link);
  }

  writeTables(kernel: Kernel): void {
    writeDiskTables(kernel, this.plan, this.#digits);
  }
}
