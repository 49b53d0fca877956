import { createGame, type Drawing } from 'pegwise';
import { fill, h, nearest, pointIn, setAttributes, svg } from '../dom.js';
import { counted, statesIn } from '../parts.js';
import { countStates, rulesOf, type ViewContext } from '../view.js';

type Vertex = Drawing['vertices'][number];

/** Three pegs and seven disks. More would be a blur. */
const MAX_STATES = 2200;
const SIZE = 480;
const MARGIN = 20;

/** A new start or goal does not change the graph, so the latest is kept. */
let latest: { key: string; drawing: Drawing } | undefined;

async function drawingOf({ engine, spec, signal }: ViewContext): Promise<Drawing> {
  const key = JSON.stringify([rulesOf(spec), createGame(spec).pieces]);
  if (latest?.key === key) return latest.drawing;
  const drawing = (await engine.graph({ ...spec, drawing: true }, { signal })).drawing as Drawing;
  latest = { key, drawing };
  return drawing;
}

/** The graph of all states, with the player's place and a shortest path on it. */
export class StateMap {
  readonly element = h('section.card.map', { ariaLabel: 'Graph of the states' });
  readonly #vertices = new Map<string, Vertex>();
  readonly #path = svg('polyline', { id: 'path', class: 'path' });
  readonly #here = svg('circle', { id: 'here', class: 'here', r: 9 });
  #shown: [state: string, path: readonly string[]] = ['', []];

  constructor(private readonly context: ViewContext) {
    fill(this.element, h('h2', {}, 'Every state'), h('p.note', {}, 'Drawing…'));
    this.#load().catch((error: Error) => this.#decline(`There is no drawing: ${error.message}.`));
  }

  /** `path` runs from the state to the goal. */
  show(state: string, path: readonly string[]): void {
    this.#shown = [state, path];
    const here = this.#vertices.get(state);
    if (!here) return;
    setAttributes(this.#here, { cx: here.x, cy: here.y });
    const stops = path.map((each) => this.#vertices.get(each) as Vertex);
    setAttributes(this.#path, { points: stops.map(({ x, y }) => `${x},${y}`).join(' ') });
  }

  async #load(): Promise<void> {
    const states = await countStates(this.context);
    if (states !== null && states <= MAX_STATES) return this.#draw(await drawingOf(this.context));
    this.#decline(
      `${states === null ? 'Its states are' : `It has ${statesIn(states)},`} too many to draw. A smaller puzzle has its graph here.`,
    );
  }

  #decline(reason: string): void {
    this.element.className = 'map declined';
    fill(this.element, h('p.note', {}, reason));
  }

  #draw({ width, height, edges, ...drawing }: Drawing): void {
    const { spec, choose } = this.context;
    const scale = Math.min((SIZE - 2 * MARGIN) / Math.max(width, height), 120);
    const [left, top] = [(SIZE - width * scale) / 2, MARGIN];
    const vertices = drawing.vertices.map(({ state, x, y }) => ({ state, x: left + x * scale, y: top + y * scale }));
    for (const vertex of vertices) this.#vertices.set(vertex.state, vertex);
    const dot = Math.min(Math.max(scale / 3.5, 2.2), 9, 130 / Math.sqrt(vertices.length));
    const lines = edges.map(({ from, to, oneWay }) => lineOf(vertices[from], vertices[to], oneWay ? 0.7 * dot : 0));
    const game = createGame(spec);
    const [start, goal] = [game.start, game.goal as string].map((state) => this.#vertices.get(state) as Vertex);
    const pointed = svg('circle', { class: 'pointed', r: 0 });
    const picture = svg(
      'svg',
      {
        id: 'graph',
        viewBox: `0 0 ${SIZE} ${height * scale + 2 * MARGIN}`,
        role: 'img',
        'aria-label': 'The graph of the states',
      },
      svg('path', {
        class: 'edges',
        'stroke-width': Math.max(dot / 5, edges.length > 1000 ? 0.6 : 1.2),
        d: lines.join(''),
      }),
      svg('path', { class: 'dots', 'stroke-width': dot, d: vertices.map(({ x, y }) => `M${x} ${y}h0`).join('') }),
      this.#path,
      svg('rect', { class: 'end', x: start.x - 6, y: start.y - 6, width: 12, height: 12 }),
      svg('text', { class: 'end', x: goal.x, y: goal.y }, '★'),
      pointed,
      this.#here,
    );
    const invitation = 'Each dot is a state, and each line a move. Choose a dot to start there.';
    const caption = h('p.note', {}, invitation);
    picture.onpointermove = (event) => {
      const { state, x, y } = nearest(vertices, pointIn(picture, event));
      setAttributes(pointed, { cx: x, cy: y, r: 7 });
      fill(caption, 'Start from ', h('code', {}, state));
    };
    picture.onpointerleave = () => {
      setAttributes(pointed, { r: 0 });
      fill(caption, invitation);
    };
    picture.onclick = (event) => choose({ ...spec, from: nearest(vertices, pointIn(picture, event)).state });
    const key = (sign: string, meaning: string, kind: string): HTMLElement =>
      h('span', {}, h(`i.${kind}`, {}, sign), meaning);
    fill(
      this.element,
      h(
        'h2',
        {},
        'Every state ',
        h('small', {}, `${counted(vertices.length, 'state')}, ${counted(edges.length, 'edge')}`),
      ),
      picture,
      h(
        'p.legend',
        {},
        key('●', 'you', 'you'),
        key('━', 'a shortest path', 'you'),
        key('■', 'start', 'ends'),
        key('★', 'goal', 'ends'),
      ),
      caption,
    );
    this.show(...this.#shown);
  }
}

/** An edge, with an arrowhead of this size half way along. */
function lineOf(from: Vertex, to: Vertex, head: number): string {
  const line = `M${from.x} ${from.y}L${to.x} ${to.y}`;
  if (head === 0) return line;
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const [x, y] = [0.4 * from.x + 0.6 * to.x, 0.4 * from.y + 0.6 * to.y];
  const barb = (turn: number): string => `${x - head * Math.cos(angle + turn)} ${y - head * Math.sin(angle + turn)}`;
  return `${line}M${barb(0.6)}L${x} ${y}L${barb(-0.6)}`;
}
