import { createGame } from 'pegwise';
import { button, fill, h, select } from '../dom.js';
import { counted, Figure, grouped, Notice, sentence, takeTurns } from '../parts.js';
import type { ViewContext } from '../view.js';
import { shuffled, withGoal } from './deal.js';
import { StateMap } from './map.js';
import { PegTable } from './peg-table.js';
import { type Bearing, type Position, Session } from './session.js';
import type { Player, Table } from './table.js';
import { Timeline } from './timeline.js';
import { MAX_ROWS, TriangleTable } from './triangle-table.js';

const MOVE_MILLISECONDS = 260;
/** Milliseconds to a move. */
const SPEEDS = { '550ms': '1×', '180ms': '3×', '45ms': '12×' };

export function playView(outer: ViewContext): HTMLElement {
  const isTriangle = outer.spec.puzzle === 'triangle';
  if (isTriangle && outer.spec.n > MAX_ROWS)
    return h('p.card', {}, `The table holds triangles of up to ${MAX_ROWS} rows.`);
  const context = isTriangle ? outer : { ...outer, spec: withGoal(outer.spec) };
  const { spec, signal, choose } = context;
  const notice = new Notice();
  const [made, left] = [new Figure('moves made', 'made'), new Figure('left, at best', 'left')];
  const nextAction = takeTurns(signal);
  let hinted: string | undefined;
  let watching = false;

  /** Whatever the player does ends what was going on. */
  function act(action: (signal: AbortSignal) => unknown): void {
    showWatching(false);
    const turn = nextAction();
    (async () => action(turn))().catch(notice.complain);
  }

  const player: Player = {
    move: (move) => act(() => session.play(move, MOVE_MILLISECONDS)),
    lift: () => act(() => {}),
    refuse: (reason) => notice.say(sentence(reason), 'bad'),
    wait: (states) => notice.say(`Looking for the best way: ${counted(states, 'state')} so far…`),
  };
  const table: Table = isTriangle ? new TriangleTable(context, player) : new PegTable(context, player);
  const map = isTriangle ? null : new StateMap(context);
  const timeline = new Timeline(
    (step, isNeighbour) => act((turn) => session.jump(step, isNeighbour ? MOVE_MILLISECONDS : 0, turn)),
    player.refuse,
  );

  function moved(position: Position, milliseconds: number): void {
    hinted = undefined;
    fill(hint, 'Hint');
    undo.disabled = !session.canUndo;
    table.element.classList.remove('solved');
    table.show(position.state, milliseconds);
    made.show(position.made);
    left.element.ariaBusy = 'true';
    map?.show(position.state, []);
    notice.say(position.made === 0n ? table.instructions : '');
  }

  function located(position: Position, bearing: Bearing): void {
    const { route, step } = bearing;
    left.element.ariaBusy = 'false';
    left.show(
      bearing.left === null ? '∞' : `${route.optimal || bearing.left === 0n ? '' : '≤ '}${grouped(bearing.left)}`,
    );
    map?.show(position.state, route.statesFrom(step));
    if (bearing.onSolution) timeline.show(step);
    table.element.classList.toggle('solved', bearing.left === 0n);
    notice.say(...(remarkOn(position, bearing) ?? [table.instructions]));
  }

  function failed(error: Error): void {
    left.element.ariaBusy = 'false';
    left.show('?');
    notice.say(`You can play on, but the distance is unknown: ${error.message}.`, 'bad');
  }

  async function showHint(turn: AbortSignal): Promise<void> {
    if (hinted) return session.play(hinted, MOVE_MILLISECONDS);
    hinted = await session.bestMove(turn);
    if (!hinted) return;
    notice.say(`Hint: ${table.point(hinted)}.`);
    fill(hint, 'Play it');
  }

  async function watchToTheEnd(turn: AbortSignal): Promise<void> {
    showWatching(true);
    try {
      if (!(await session.bestMove(turn))) session.restart();
      for (let move = await session.bestMove(turn); move; move = await session.bestMove(turn)) {
        const milliseconds = Number.parseInt(speed.value, 10);
        session.play(move, 0.85 * milliseconds);
        await new Promise((resolve) => setTimeout(resolve, milliseconds));
      }
    } finally {
      if (!turn.aborted) showWatching(false);
    }
  }

  function showWatching(now: boolean): void {
    watching = now;
    fill(watch, now ? 'Pause' : 'Watch');
  }

  const hint = button('Hint', () => act(showHint), { id: 'hint', className: 'primary steady', ariaKeyShortcuts: 'H' });
  const undo = button('Undo', () => act(() => session.undo(MOVE_MILLISECONDS)), { id: 'undo', ariaKeyShortcuts: 'U' });
  const watch = button('Watch', () => act(watching ? () => {} : watchToTheEnd), {
    id: 'watch',
    className: 'steady',
    ariaKeyShortcuts: 'W',
  });
  const restart = button('Restart', () => act(() => session.restart()), { id: 'restart', ariaKeyShortcuts: 'R' });
  const shuffle =
    !isTriangle && button('Shuffle', () => choose({ ...spec, from: shuffled(createGame(spec)) }), { id: 'shuffle' });
  const speed = Object.assign(select(SPEEDS, '550ms'), { id: 'speed', ariaLabel: 'Speed' });

  function press(event: KeyboardEvent): void {
    const typing = (event.target as Element).matches('input:not([type=range]), select');
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const controls = [hint, undo, watch, restart, ...table.element.querySelectorAll('button')];
    controls.find(({ ariaKeyShortcuts }) => ariaKeyShortcuts === event.key.toUpperCase())?.click();
  }
  addEventListener('keydown', press, { signal });

  const session = new Session(table, { moved, located, failed }, signal);
  session.solution.then(
    ({ length }) => length && timeline.open(length),
    () => {},
  );
  session.restart();

  const game = h(
    'section.card.game',
    { ariaLabel: 'Game' },
    h('div.score', {}, made.element, left.element, h('div.goal', {}, table.goal, h('span', {}, 'goal'))),
    table.element,
    notice.element,
    h('div.controls', {}, hint, undo, restart, shuffle, h('span.pair', {}, watch, speed)),
    timeline.element,
  );
  return h('div.play', {}, game, map?.element);
}

function remarkOn({ made }: Position, { left, route, fewest }: Bearing): Parameters<Notice['say']> | null {
  if (left === null) return ['The goal cannot be reached from here.', 'bad'];
  if (left === 0n && made === 0n) return ['The start is already the goal.'];
  if (left === 0n) {
    const verdict =
      made === fewest
        ? ' Perfect: it cannot be done in fewer.'
        : fewest
          ? ` It can be done in ${grouped(fewest)}.`
          : '';
    return [`Solved in ${counted(made, 'move')}.${verdict}`, 'good'];
  }
  if (!route.optimal) return ['This is the shortest way known. No one has proved that it is the shortest there is.'];
  if (made === 0n || fewest === null) return null;
  const lost = made + left - fewest;
  return [lost === 0n ? 'On a shortest path.' : `${counted(lost, 'move')} behind the best play.`];
}
