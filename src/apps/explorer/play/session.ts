import { takeTurns } from '../parts.js';
import type { History, Position } from './history.js';
import { Route } from './route.js';
import type { Table } from './table.js';

/** A best way to the goal, with the moves made where it begins. */
interface Way {
  readonly route: Route;
  readonly made: bigint;
}

const endOf = ({ route, made }: Way): bigint => made + (route.length ?? 0n);

/** Where a position lies on a best way to the goal. */
export interface Bearing {
  readonly route: Route;
  readonly step: bigint;
  /** Null if the goal cannot be reached. */
  readonly left: bigint | null;
  /** The length of the game: the moves played, and the best way on from the last of them. */
  readonly length: bigint;
  /** The minimum from the start, where that is certain. */
  readonly fewest: bigint | null;
}

interface Listener {
  moved(position: Position, milliseconds: number): void;
  /** Follows each `moved`, once the engine has answered, unless another comes first. */
  located(position: Position, bearing: Bearing): void;
  failed(position: Position, error: Error): void;
}

/** One game in play: it moves about its history, and finds the best way on from each position. */
export class Session {
  readonly solution: Promise<Route>;
  readonly #nextTurn: () => AbortSignal;
  readonly #ways = new WeakMap<Position, Way>();
  /** The way on from where the player last left the solution. */
  #detour: Way | undefined;
  #bearing!: Promise<Bearing>;

  constructor(
    private readonly table: Table,
    private readonly history: History,
    private readonly listener: Listener,
    signal: AbortSignal,
  ) {
    this.solution = Route.from(table, table.start, signal);
    this.#nextTurn = takeTurns(signal);
    this.#arrive(0);
  }

  /** `shown` says that the page makes the move, and not the player. */
  play(move: string, milliseconds: number, shown = false): void {
    const { current } = this.history;
    const state = this.table.play(current.state, move);
    this.history.add({ state, made: current.made + 1n, shown: shown || current.shown });
    this.#arrive(milliseconds);
  }

  undo(milliseconds: number): void {
    this.history.undo();
    this.#arrive(milliseconds);
  }

  restart(): void {
    this.history.restart();
    this.#arrive(0);
  }

  /** Goes to a move of the game: back along the moves played, or on along the best way. */
  async jump(asked: bigint, milliseconds: number, signal: AbortSignal): Promise<void> {
    const played = this.history.played(asked);
    const way = played.made < asked ? await this.#wayFrom(played, signal) : undefined;
    // Until the engine has answered, the slider has the length of the game before the last move.
    const step = way && endOf(way) < asked ? endOf(way) : asked;
    const { state } = way ? await way.route.at(step - way.made, signal) : played;
    signal.throwIfAborted();
    this.history.add({ state, made: step, jumped: true, shown: played.shown || played.made < step });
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
    const position = this.history.current;
    const signal = this.#nextTurn();
    this.listener.moved(position, milliseconds);
    this.#bearing = this.#locate(position, signal);
    this.#bearing.then(
      (bearing) => signal.aborted || this.listener.located(position, bearing),
      (error) => signal.aborted || this.listener.failed(position, error),
    );
  }

  async #locate({ made }: Position, signal: AbortSignal): Promise<Bearing> {
    const [played, last] = [this.history.played(made), this.history.played()];
    const solution = await this.solution.catch(() => undefined);
    const [way, lastWay] = [await this.#wayFrom(played, signal), await this.#wayFrom(last, signal)];
    const { route } = way;
    const step = made - way.made;
    return {
      route,
      step,
      left: route.length === null ? null : route.length - step,
      length: endOf(lastWay),
      fewest: solution?.optimal ? solution.length : null,
    };
  }

  async #wayFrom(position: Position, signal: AbortSignal): Promise<Way> {
    const way = this.#ways.get(position) ?? (await this.#findWay(position, signal));
    this.#ways.set(position, way);
    return way;
  }

  /** The engine is asked again only when the player leaves the routes that it has given. */
  async #findWay({ state, made }: Position, signal: AbortSignal): Promise<Way> {
    // A start that is past the limits may still lead to states that are not.
    const solution = await (made === 0n ? this.solution : this.solution.catch(() => undefined));
    for (const known of [solution && { route: solution, made: 0n }, this.#detour]) {
      if (known && (await known.route.passes(state, made - known.made, signal))) return known;
    }
    this.#detour = { route: await Route.from(this.table, state, signal), made };
    return this.#detour;
  }
}
