import type { Rules } from '../../model/rules.js';
import type { State } from '../../model/state.js';
import { IDENTITY, mapState, type Symmetry, symmetriesOf } from '../../model/symmetry.js';
import type { DiskSpace } from './space/disk-space.js';
import type { Place, Space } from './space/space.js';

/** The symmetries that take the digits read so far to their least image. */
interface Coset {
  readonly members: readonly Symmetry[];
  /** By the next size in the rule table, and its digit: the least image, and the members that give it. */
  readonly next: { digit: number; coset: Coset }[][];
}

export interface Folded {
  /** The least image of the key, which stands for all of its images. */
  readonly key: string;
  /** Every symmetry that gives it. */
  readonly symmetries: readonly Symmetry[];
}

/** The symmetries that a search can use and that keep each set of states. Swapping pegs would mix the shards of balls. */
export const groupKeeping = (rules: Rules, sets: readonly (readonly State[])[], symmetry: boolean): Symmetry[] =>
  symmetry && rules.kind === 'disks'
    ? symmetriesOf(
        rules,
        sets.map((states) => [states, states]),
      )
    : [IDENTITY];

/** Picks one of each set of shards, or of states, that a group of symmetries takes to one another. */
export class Folding {
  /** Used only with a symmetry other than the identity, which only disks have. */
  readonly #space: DiskSpace;
  readonly #whole: Coset;

  constructor(
    space: Space,
    readonly group: readonly Symmetry[],
  ) {
    this.#space = space as DiskSpace;
    this.#whole = { members: group, next: [] };
  }

  /** An automaton that is built as it is used: one look-up for each digit, however large the group. */
  fold(key: string): Folded {
    if (this.group.length === 1) return { key, symmetries: this.group };
    const { n, sizes } = this.#space.plan.rules;
    const digits: number[] = [];
    let coset = this.#whole;
    for (let at = 0; at < key.length; at++) {
      const [digit, size] = [key.charCodeAt(at), (n - 1 - at) % sizes.length];
      coset.next[size] ??= [];
      const next = coset.next[size];
      next[digit] ??= this.#narrow(coset, size, digit);
      digits.push(next[digit].digit);
      coset = next[digit].coset;
    }
    return { key: String.fromCharCode(...digits), symmetries: coset.members };
  }

  /** The place of the state's image in a shard that stands for its own. */
  locate(state: State): Place {
    const place = this.#space.locate(state);
    const { key, symmetries } = this.fold(place.shard);
    return key === place.shard ? place : this.#space.locate(mapState(this.#space.plan.rules, symmetries[0], state));
  }

  foldState(state: State): State {
    if (this.group.length === 1) return state;
    const digits = String.fromCharCode(...this.#space.channels.digitsOf(state).reverse());
    return mapState(this.#space.plan.rules, this.fold(digits).symmetries[0], state);
  }

  mapKey(symmetry: Symmetry, key: string): string {
    return symmetry === IDENTITY ? key : this.#space.mapKey(symmetry, key);
  }

  mapLink(symmetry: Symmetry, link: number): number {
    return symmetry === IDENTITY ? link : this.#space.channels.mapChannel(symmetry, link);
  }

  /** A symmetry for each image of a key, the identity first. */
  unfold(key: string): Symmetry[] {
    const byImage = new Map(this.group.toReversed().map((symmetry) => [this.mapKey(symmetry, key), symmetry]));
    return [...byImage.values()].sort((a, b) => (a >>> 0) - (b >>> 0));
  }

  #narrow(coset: Coset, size: number, digit: number): Coset['next'][number][number] {
    const images = coset.members.map((symmetry) => this.#space.channels.images(symmetry, size)[digit]);
    const least = images.reduce((a, b) => Math.min(a, b));
    const members = coset.members.filter((_, i) => images[i] === least);
    return { digit: least, coset: members.length === coset.members.length ? coset : { members, next: [] } };
  }
}
