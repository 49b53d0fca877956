import { createGame, type Game, type PuzzleSpec } from 'pegwise';

/** Moves times pieces: some 20 ms on the page's own thread. */
const EFFORT = 8000;

/** The end of a random walk, which is neither the start nor the goal if the rules allow. */
export function shuffled(game: Game): string {
  let end = game.start;
  for (let step = 0, state = end; step * game.pieces.length < EFFORT; step++) {
    const moves = game.legalMoves(state);
    if (moves.length === 0) break;
    state = game.play(state, moves[Math.floor(Math.random() * moves.length)]);
    if (state !== game.start && state !== game.goal) end = state;
  }
  return end;
}

/** London and Oxford have no goal of their own. They get the farthest state that a short look round finds. */
export function withGoal<Spec extends PuzzleSpec>(spec: Spec): Spec {
  const game = createGame(spec);
  if (game.goal !== null) return spec;
  const seen = new Set([game.start]);
  for (const state of seen) {
    if (seen.size * game.pieces.length > EFFORT) break;
    for (const move of game.legalMoves(state)) seen.add(game.play(state, move));
  }
  return { ...spec, to: [...seen].at(-1) };
}
