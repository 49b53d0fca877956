import { takeTurns } from '../parts.js';
import { Route } from './route.js';
import type { Table } from './table.js';

export interface Position {
  readonly state: string;
  /** The moves made to get here. */
  readonly made: bigint;
  /** Whether the slider led here. */
  readonly jumped?: boolean;
}

/** Where a position lies on a best way to the goal. */
export interface Bearing {
  readonly route: Route;
  readonly step: bigint;
  /** Null if the goal cannot be reached. */
  readonly left: bigint | null;
  /** Whether the route is the solution from the start. */
  readonly onSolution: boolean;
  /** The minimum from the start, where that is certain. */
  readonly fewest: bigint | null;
}

interface Listener {
  moved(position: Position, milliseconds: number): void;
  /** Follows each `moved`, once the engine has answered, unless another comes first. */
  located(position: Position, bearing: Bearing): void;
  failed(error: Error): void;
}

/** One game: where the player is, how they got there, and the best way on. */
export class Session {
  readonly solution: Promise<Route>;
  readonly #history: Position[];
  readonly #nextTurn: () => AbortSignal;
  /** The way on from where the player last left the solution, with the moves made by then. */
  #detour: { route: Route; made: bigint } | undefined;
  #bearing!: Promise<Bearing>;

  constructor(
    private readonly table: Table,
    private readonly listener: Listener,
    signal: AbortSignal,
  ) {
    this.solution = Route.from(table, table.start, signal);
    this.#history = [{ state: table.start, made: 0n }];
    this.#nextTurn = takeTurns(signal);
  }

  get position(): Position {
    return this.#history[this.#history.length - 1];
  }

  get canUndo(): boolean {
    return this.#history.length > 1;
  }

  play(move: string, milliseconds: number): void {
    const { state, made } = this.position;
    this.#history.push({ state: this.table.play(state, move), made: made + 1n });
    this.#arrive(milliseconds);
  }

  undo(milliseconds: number): void {
    if (this.canUndo) this.#history.pop();
    this.#arrive(milliseconds);
  }

  restart(): void {
    this.#history.length = 1;
    this.#arrive(0);
  }

  /** Goes to a move of the solution. However many jumps follow one another, one undo takes them back. */
  async jump(step: bigint, milliseconds: number, signal: AbortSignal): Promise<void> {
    const { state } = await (await this.solution).at(step, signal);
    signal.throwIfAborted();
    if (this.position.jumped) this.#history.pop();
    this.#history.push({ state, made: step, jumped: true });
    this.#arrive(milliseconds);
  }

  /** A best move from here, if there is any. */
  async bestMove(signal: AbortSignal): Promise<string | undefined> {
    const { route, step, left } = await this.#bearing;
    const stop = left ? await route.at(step + 1n, signal) : undefined;
    signal.throwIfAborted();
    return stop?.move;
  }

  #arrive(milliseconds: number): void {
    const { position } = this;
    const signal = this.#nextTurn();
    this.listener.moved(position, milliseconds);
    this.#bearing = this.#locate(position, signal);
    this.#bearing.then(
      (bearing) => signal.aborted || this.listener.located(position, bearing),
      (error) => signal.aborted || this.listener.failed(error),
    );
  }

  /** The engine is asked again only when the player leaves the routes that it has given. */
  async #locate({ state, made }: Position, signal: AbortSignal): Promise<Bearing> {
    // A start that is past the limits may still lead to states that are not.
    const solution = await (made === 0n ? this.solution : this.solution.catch(() => undefined));
    const on = (route: Route, step: bigint): Bearing => ({
      route,
      step,
      left: route.length === null ? null : route.length - step,
      onSolution: route === solution,
      fewest: solution?.optimal ? solution.length : null,
    });
    for (const known of [solution && { route: solution, made: 0n }, this.#detour]) {
      if (known && (await known.route.passes(state, made - known.made, signal)))
        return on(known.route, made - known.made);
    }
    this.#detour = { route: await Route.from(this.table, state, signal), made };
    return on(this.#detour.route, 0n);
  }
}
