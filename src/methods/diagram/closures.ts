import type { Gate, Slot } from './gates.js';
import type { Meter } from './meter.js';
import type { Node } from './nodes.js';
import { Tape } from './tables.js';
import type { Weight } from './weights.js';

/**
 * What the disks up to one size reach by their own moves, and how soon, when they set out as a node says. It keeps a
 * node only for the states at each gate, its exits. The distance to any other state is the least by its arrivals.
 */
export type Closure = number;

/** The size comes to a digit, and the smaller disks go on from there as a closure of their own says. */
export type Arrival = number;

/** Where an arrival comes from if the disks set out at its digit. */
export const OUTSET: Slot = -1;

/** The cells of an arrival: its digit, weight, inner closure and source. */
export const ARRIVAL = 4;

/** The closures of one size. A record is each exit's node and weight, the end of the record, and the arrivals. */
export class Closures {
  readonly #tape: Tape;

  constructor(
    private readonly gates: number,
    meter: Meter,
  ) {
    this.#tape = new Tape(meter);
  }

  /** A new closure with the first `length` of these cells as its arrivals. Its exits are still to be set. */
  add(arrivals: readonly number[], length: number): Closure {
    const closure = this.#tape.add(2 * this.gates + 1 + length);
    const { cells } = this.#tape;
    const first = this.first(closure);
    cells[first - 1] = first + length;
    for (let i = 0; i < length; i++) cells[first + i] = arrivals[i];
    return closure;
  }

  setExit(closure: Closure, gate: Gate, node: Node, weight: Weight): void {
    this.#tape.cells[closure + 2 * gate] = node;
    this.#tape.cells[closure + 2 * gate + 1] = weight;
  }

  exit(closure: Closure, gate: Gate): Node {
    return this.#tape.cells[closure + 2 * gate] | 0;
  }

  exitWeight(closure: Closure, gate: Gate): Weight {
    return this.#tape.cells[closure + 2 * gate + 1];
  }

  /** The arrivals run from `first` to before `end`, in steps of `ARRIVAL`. */
  first(closure: Closure): Arrival {
    return closure + 2 * this.gates + 1;
  }

  end(closure: Closure): Arrival {
    return this.#tape.cells[closure + 2 * this.gates] | 0;
  }

  /** The arrivals at one digit. */
  arrivals(closure: Closure, digit: number): Arrival[] {
    const found: Arrival[] = [];
    for (let each = this.first(closure); each < this.end(closure); each += ARRIVAL) {
      if (this.digit(each) === digit) found.push(each);
    }
    return found;
  }

  digit(arrival: Arrival): number {
    return this.#tape.cells[arrival] | 0;
  }

  weight(arrival: Arrival): Weight {
    return this.#tape.cells[arrival + 1];
  }

  inner(arrival: Arrival): Closure {
    return this.#tape.cells[arrival + 2] | 0;
  }

  /** The slot from which a step led here, or `OUTSET`. */
  source(arrival: Arrival): Slot {
    return this.#tape.cells[arrival + 3] | 0;
  }
}
