import type { State } from '../../model/state.js';
import { IDENTITY, mapState, type Symmetry } from '../../model/symmetry.js';
import type { Space } from './space/space.js';

/** The symmetries that take the digits read so far to their least image. */
interface Coset {
  readonly members: readonly Symmetry[];
  /** By the next digit: its image, and the members that give it. */
  readonly next: { digit: number; coset: Coset }[];
}

export interface Folded {
  /** The least image of the key, which stands for all of its images. */
  readonly key: string;
  /** Every symmetry that gives it. */
  readonly symmetries: readonly Symmetry[];
}

/** Picks one of each set of shards, or of states, that a group of symmetries takes to one another. */
export class Folding {
  readonly #whole: Coset;

  constructor(
    private readonly space: Space,
    readonly group: readonly Symmetry[] = [IDENTITY],
  ) {
    this.#whole = { members: group, next: [] };
  }

  /** An automaton that is built as it is used: a step for each digit, however large the group. */
  fold(key: string): Folded {
    if (this.group.length === 1) return { key, symmetries: this.group };
    const digits: number[] = [];
    let coset = this.#whole;
    for (let i = 0; i < key.length; i++) {
      const digit = key.charCodeAt(i);
      coset.next[digit] ??= this.#narrow(coset, digit);
      digits.push(coset.next[digit].digit);
      coset = coset.next[digit].coset;
    }
    return { key: String.fromCharCode(...digits), symmetries: coset.members };
  }

  foldState(state: State): State {
    if (this.group.length === 1) return state;
    const { shard, tile, bit } = this.space.locate(state);
    const { bitDigits, tileDigits } = this.space.plan;
    const radix = this.space.mapDigits(IDENTITY).length;
    const digits: number[] = [];
    for (
      let rest = tile * this.space.bits + bit;
      digits.length < bitDigits + tileDigits;
      rest = Math.floor(rest / radix)
    ) {
      digits.push(rest % radix);
    }
    return mapState(this.space.plan.rules, this.fold(shard + String.fromCharCode(...digits)).symmetries[0], state);
  }

  mapKey(symmetry: Symmetry, key: string): string {
    if (symmetry === IDENTITY) return key;
    const image = this.space.mapDigits(symmetry);
    return String.fromCharCode(...Array.from(key, (digit) => image[digit.charCodeAt(0)]));
  }

  #narrow(coset: Coset, digit: number): Coset['next'][number] {
    const images = coset.members.map((symmetry) => this.space.mapDigits(symmetry)[digit]);
    const least = Math.min(...images);
    const members = coset.members.filter((_, i) => images[i] === least);
    return { digit: least, coset: members.length === coset.members.length ? coset : { members, next: [] } };
  }
}
