import { checkChoice } from '../../base/checks.js';
import { badInput, pastLimit } from '../../base/errors.js';
import type { Job } from '../../base/job.js';
import { METHODS } from '../../methods/context.js';
import {
  type CounterMove,
  counterMoves,
  formatCell,
  formatCounterMove,
  startingCells,
} from '../../methods/triangle/counter-moves.js';
import { type Inversion, invertTriangle } from '../../methods/triangle/placements.js';
import { checkStep, readStep, type SolveRequest, type SolveResult, wantsList } from './request.js';

const PEG_OPTIONS = ['pegs', 'colours', 'colors', 'graph', 'heights', 'from', 'to'] as const;
const BATCH_MOVES = 4096;
/** A written state lists every counter. */
const MAX_STEP_ROWS = 1000;

function invert(request: SolveRequest, job: Job): Promise<Inversion> {
  const misplaced = PEG_OPTIONS.find((option) => request[option] !== undefined);
  if (misplaced) throw badInput(`the triangle takes only n, its number of rows, and no "${misplaced}"`);
  if (checkChoice('method', request.method ?? 'auto', METHODS) === 'contraction') {
    throw badInput('contraction needs three pegs, and the triangle has none');
  }
  if (request.n === undefined) throw badInput('give n, the number of rows');
  return invertTriangle(request.n, job);
}

export async function solveTriangle(request: SolveRequest, job: Job): Promise<SolveResult> {
  if (request.next) throw badInput('the triangle has no order of moves: any counter that must move may go first');
  const step = readStep(request);
  const inversion = await invert(request, job);
  const distance = BigInt(inversion.distance);
  const triangle: SolveResult['triangle'] = { rows: inversion.rows, tip: inversion.tips[0] };
  const result: SolveResult = { distance, status: 'optimal', method: 'placement', triangle };
  if (request.count) result.solutions = BigInt(inversion.tips.length);
  if (step) Object.assign(result, await stepOf(inversion, Number(checkStep(step, distance)), job));
  if (wantsList(request, distance)) {
    [result.moves, triangle.moves] = [[], []];
    for await (const batch of batches(counterMoves(inversion), job)) {
      triangle.moves.push(...batch);
      result.moves.push(...batch.map(formatCounterMove));
    }
  }
  return result;
}

export async function* triangleMoves(request: SolveRequest, job: Job): AsyncGenerator<string[]> {
  for await (const batch of batches(counterMoves(await invert(request, job)), job)) yield batch.map(formatCounterMove);
}

async function* batches<T>(items: Iterable<T>, job: Job): AsyncGenerator<T[]> {
  let batch: T[] = [];
  for (const item of items) {
    if (batch.push(item) < BATCH_MOVES) continue;
    yield batch;
    batch = [];
    await job.pace();
  }
  if (batch.length > 0) yield batch;
}

async function stepOf(inversion: Inversion, step: number, job: Job): Promise<{ move: string; state: string }> {
  if (inversion.rows > MAX_STEP_ROWS) throw pastLimit(`a step is given for triangles of up to ${MAX_STEP_ROWS} rows`);
  const made: CounterMove[] = [];
  for (const move of counterMoves(inversion)) if (made.push(move) === step) break;
  // Counters move in reading order, so one pass meets each of those that have moved.
  const cells: string[] = [];
  let met = 0;
  for await (const batch of batches(startingCells(inversion.rows), job)) {
    for (const cell of batch) {
      const moved = made[met]?.from.row === cell.row && made[met].from.column === cell.column;
      cells.push(formatCell(moved ? made[met++].to : cell));
    }
  }
  return { move: formatCounterMove(made[step - 1]), state: cells.join(' ') };
}
