import type { Game } from 'pegwise';
import { button, fill, h, select } from '../dom.js';
import { kept } from '../kept.js';
import { counted, Figure, grouped, Notice, sentence, takeTurns } from '../parts.js';
import { rulesOf } from '../task.js';
import type { ViewContext } from '../view.js';
import { shuffled } from './deal.js';
import { History, type Position } from './history.js';
import { StateMap } from './map.js';
import { PegTable } from './peg-table.js';
import { type Bearing, Session } from './session.js';
import type { Player, Table } from './table.js';
import { Timeline } from './timeline.js';
import { MAX_ROWS, TriangleTable } from './triangle-table.js';

const MOVE_MILLISECONDS = 260;
/** Milliseconds to a move. */
const SPEEDS = { '550ms': '1×', '180ms': '3×', '45ms': '12×' };

export function playView(context: ViewContext): HTMLElement {
  const { spec, problem, game, store, signal } = context;
  if (!game && spec.n > MAX_ROWS) return h('p.card', {}, `The table holds triangles of up to ${MAX_ROWS} rows.`);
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
    wait: ({ done, stage }) => notice.say(`Looking for the best way: ${grouped(done)} ${stage} so far…`),
  };
  const table: Table = game ? new PegTable(context, game, player) : new TriangleTable(context, player);
  const map = game && new StateMap(context, game, (state) => act(() => startAt(state)));
  const timeline = new Timeline({
    go: (step, isNeighbour) => act((turn) => session.jump(step, isNeighbour ? MOVE_MILLISECONDS : 0, turn)),
    pause: player.lift,
    refuse: player.refuse,
  });
  const historyFrom = (start: string): History =>
    new History(JSON.stringify([rulesOf(spec), spec.n, start, game?.goals]), start);
  const history = historyFrom(table.start);

  /** The game in hand is kept, and the Back button returns to it. */
  function startAt(from: string): void {
    if (from === table.start) session.restart();
    else {
      historyFrom(from).restart();
      store.deal({ from, ...(problem.to !== spec.to && { to: problem.to }) });
    }
  }

  async function shuffle(turn: AbortSignal): Promise<void> {
    const state = await shuffled(game as Game, await session.solution.catch(() => undefined), turn);
    if (!turn.aborted) startAt(state);
  }

  function moved(position: Position, milliseconds: number): void {
    hinted = undefined;
    fill(hint, 'Hint');
    undo.disabled = !history.canUndo;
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
    timeline.show(position.made, bearing.length);
    table.element.classList.toggle('solved', bearing.left === 0n);
    notice.say(...(remarkOn(position, bearing) ?? [table.instructions]));
  }

  function failed(position: Position, error: Error): void {
    left.element.ariaBusy = 'false';
    left.show('?');
    timeline.show(position.made, history.played().made);
    notice.complain(error, 'you can play on, but the distance is unknown: ');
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
        session.play(move, 0.85 * milliseconds, true);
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
  const speed = kept(select(SPEEDS, { id: 'speed', ariaLabel: 'Speed' }));

  function press(event: KeyboardEvent): void {
    const typing = (event.target as Element).matches('input:not([type=range]), textarea');
    if (typing || store.fault || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = [hint, undo, watch, restart].find((each) => each.ariaKeyShortcuts === event.key.toUpperCase());
    control?.click();
    // Or a peg's digit would also choose a speed.
    if (control || table.key(event)) event.preventDefault();
  }
  addEventListener('keydown', press, { signal });

  const session = new Session(table, history, { moved, located, failed }, signal);
  const goal = h('div.goal', {}, h('div', {}, ...table.goal), h('span', {}, 'goal'));
  return h(
    'div.play',
    {},
    h(
      'section.card.game',
      { ariaLabel: 'Game' },
      h('div.score', {}, made.element, left.element, goal),
      table.element,
      notice.element,
      h(
        'div.controls',
        {},
        hint,
        undo,
        restart,
        game && button('Shuffle', () => act(shuffle), { id: 'shuffle' }),
        h('span.pair', {}, watch, speed),
      ),
      timeline.element,
    ),
    map?.element,
  );
}

function remarkOn({ made, shown }: Position, { left, route, fewest }: Bearing): Parameters<Notice['say']> | null {
  if (left === null) return ['The goal cannot be reached from here.', 'bad'];
  if (left === 0n && made === 0n) return ['The start is already the goal.'];
  if (left === 0n) {
    const best = shown ? ' That is the fewest: restart, and try it yourself.' : ' Perfect: it cannot be done in fewer.';
    const verdict = made === fewest ? best : fewest ? ` It can be done in ${grouped(fewest)}.` : '';
    return [`Solved in ${counted(made, 'move')}.${verdict}`, 'good'];
  }
  if (!route.optimal) return ['This is the shortest way known. No one has proved that it is the shortest there is.'];
  if (made === 0n || fewest === null) return null;
  const lost = made + left - fewest;
  return [lost === 0n ? 'On a shortest path.' : `${counted(lost, 'move')} behind the best play.`];
}
