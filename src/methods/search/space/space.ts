import type { Rules } from '../../../model/rules.js';
import type { State } from '../../../model/state.js';
import { isReversible } from '../../../model/traits.js';
import type { Kernel } from './kernel.js';

/** How the states are split up. Plain data, from which any thread or machine builds the same layout. */
export interface Plan<R extends Rules = Rules> {
  readonly rules: R;
  /** How many of the smallest disk sizes, or of the balls, a tile's bits stand for. */
  readonly bitDigits: number;
  /** How many further disk sizes a tile's number stands for. The rest make the shard's key. */
  readonly tileDigits: number;
  /**
   * Whether a layer's record holds all that its tile has seen, and not just the newest states. An update then has
   * nothing to subtract and reads one layer less, and a full tile shrinks to a bit. It is right for any rules, but
   * quick only where a tile, once entered, fills up by itself.
   */
  readonly fills: boolean;
}

/** Where a state lies. A shard's key has one character for each of its digits. */
export interface Place {
  readonly shard: string;
  readonly tile: number;
  readonly bit: number;
}

/** The states of a puzzle as shards, tiles and bits, and its moves as the kernel's layout. */
export interface Space {
  readonly plan: Plan;
  /** States to a tile. */
  readonly bits: number;
  /** Tiles to a shard. */
  readonly tiles: number;
  /** The ways out of a shard. Each leads to at most one other shard, and comes from at most one. */
  readonly links: number;
  locate(state: State): Place;
  stateAt(place: Place): State;
  /** The shard that a link leads to, or null if the move is illegal. */
  follow(shard: string, link: number): string | null;
  /** A byte for each peg, in two words: the colour on top there, of the shard's disks or the base. */
  coloursOnTop(shard: string): readonly [number, number];
  writeLayout(kernel: Kernel): void;
}

/** Whether each shard needs a history. Otherwise the last two layers are enough. */
export const remembers = ({ rules, fills }: Plan): boolean => fills || !isReversible(rules);

export const lanesOf = (space: Space): number => Math.ceil(space.bits / 128);

/** The name of the build that takes these tiles. */
export const kernelOf = (space: Space, kind: 'lanes' | 'arena' = 'lanes'): string => kind + lanesOf(space);

/** The bytes of a tile and its number. */
export const recordBytesOf = (space: Space): number => 16 * lanesOf(space) + 4;
