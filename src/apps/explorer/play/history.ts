import { keep, recall } from '../kept.js';

/** How far Undo goes back in a game that was left and taken up again. */
const MAX_KEPT_POSITIONS = 1000;

export interface Position {
  readonly state: string;
  /** The moves made to get here. */
  readonly made: bigint;
  /** Whether the slider led here. */
  readonly jumped?: boolean;
  /** Whether the page made some of the moves, by Watch or the slider. */
  readonly shown?: boolean;
}

type Written = Omit<Position, 'made'> & { made: string };

/** Every position of one game, in the order reached. A restart is one more, so that it can be undone. */
export class History {
  readonly #positions: Position[];

  /** Takes up the game that was kept under this key, if there is one. */
  constructor(
    private readonly key: string,
    start: string,
  ) {
    const later = (recall<Written[]>(key) ?? []).map((written) => ({ ...written, made: BigInt(written.made) }));
    this.#positions = [{ state: start, made: 0n }, ...later];
  }

  get current(): Position {
    return this.#positions[this.#positions.length - 1];
  }

  get canUndo(): boolean {
    return this.#positions.length > 1;
  }

  /**
   * The position after the last move that was played, or the last of the first `step`. The game as it stands runs
   * through these, and from each along its best way to the next.
   */
  played(step?: bigint): Position {
    return this.#positions.findLast(({ jumped, made }) => !jumped && made <= (step ?? made)) as Position;
  }

  /** However many jumps follow one another, one undo takes them back. */
  add(position: Position): void {
    if (position.jumped && this.current.jumped) this.#positions.pop();
    this.#positions.push(position);
    this.#keep();
  }

  undo(): void {
    if (this.canUndo) this.#positions.pop();
    this.#keep();
  }

  restart(): void {
    const { state } = this.#positions[0];
    if (this.current.jumped || this.current.made > 0n) this.add({ state, made: 0n });
  }

  #keep(): void {
    const latest = this.#positions.slice(Math.max(this.#positions.length - MAX_KEPT_POSITIONS, 1));
    keep(
      this.key,
      latest.map((position): Written => ({ ...position, made: String(position.made) })),
    );
  }
}
