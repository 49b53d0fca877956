import { checkChoice } from '../base/checks.js';
import { badInput, pastLimit, runFailed } from '../base/errors.js';
import { type Rules, stateBound } from '../model/rules.js';
import type { Solution } from '../model/solution.js';
import type { Problem } from '../model/task.js';
import { type Context, METHODS, type Method } from './context.js';
import { contracts, solveByContraction } from './contraction/solver.js';
import { solveByFrameStewart } from './frame-stewart/transfers.js';
import { Table } from './reference/atlas.js';
import { createTables, type Entry, MAX_TABLE_STATES } from './reference/atlases.js';
import type { SearchOptions } from './search/resources.js';

export interface ChoiceOptions extends SearchOptions {
  method?: Method;
}

/** What the caller knows about its own needs. */
export interface Needs {
  /** An upper bound will not do. */
  exact?: boolean;
  /** The moves, or a step, will be asked for. A search that knows it keeps what they take, and runs only once. */
  moves?: boolean;
  /** Likewise the count, or the first moves. They take a search, so this implies `exact`. */
  count?: boolean;
  /** How many questions about these rules are coming, this one included. */
  questions?: number;
}

export interface Found {
  /** `contraction`, `frame-stewart`, `search`, `reference` or `table`. */
  method: string;
  /** Null if the goal cannot be reached. */
  solution: Solution | null;
}

const MAX_REFERENCE_STATES = 2_000_000n;
/** A table of this size is built sooner than a search is set up. */
const TINY_STATES = 400;
/** A second question earns a table of this size, and each question adds what one search would have cost. */
const SMALL_STATES = 20_000;
const STATES_PER_SEARCH = 300;
/** Past this size, contraction answers sooner than a table finds the distances to a new goal. */
const MAX_CONTRACTED_TABLE_STATES = 7_000;
/** Up to this size, a search settles a Frame–Stewart bound in about a second. */
const CHEAP_SEARCH_STATES = 2 ** 38;

/** The method asked for, which must apply to these rules. */
export function checkMethod(options: ChoiceOptions, rules: Rules): Method {
  const method = checkChoice('method', options.method ?? 'auto', METHODS);
  if (method === 'contraction' && !contracts(rules)) {
    throw badInput('contraction needs three pegs and one disk of each size');
  }
  return method;
}

/** Solves by the method asked for, or by the quickest that applies. */
export async function findSolution(
  problem: Problem,
  options: ChoiceOptions,
  context: Context,
  needs: Needs = {},
): Promise<Found> {
  const method = checkMethod(options, problem.rules);
  if (method === 'search') return bySearch(problem, options, context, needs);
  if (method === 'contraction') return byContraction(problem, context);
  if (method === 'reference') return byReference(problem, context);

  const entry = context.shared(createTables).entry(problem.rules);
  entry.questions++;
  if (!tablePays(problem, entry, needs)) return byRules(problem, options, context, entry.states, needs);
  // Methods pick different optimal solutions. The moves and steps must not depend on earlier questions.
  const afresh = (): Promise<Found> => byRules(problem, options, context, entry.states, { moves: true });
  const { method: used, solution } = await byTable(problem, context);
  return { method: used, solution: solution && { ...solution, ...movesOf(later(afresh)) } };
}

function tablePays({ rules }: Problem, entry: Entry, needs: Needs): boolean {
  if (entry.states > (contracts(rules) ? MAX_CONTRACTED_TABLE_STATES : MAX_TABLE_STATES)) return false;
  const questions = Math.max(entry.questions, needs.questions ?? 1);
  return !!entry.table || (questions > 1 && entry.states <= SMALL_STATES + STATES_PER_SEARCH * questions);
}

/** The choice for a lone question, which depends on nothing but the question. */
async function byRules(
  problem: Problem,
  options: SearchOptions,
  context: Context,
  states: number,
  needs: Needs,
): Promise<Found> {
  if (contracts(problem.rules)) return byContraction(problem, context);
  const exactly = (wanted: Needs): Promise<Found> =>
    states <= TINY_STATES ? byTable(problem, context) : bySearch(problem, options, context, wanted);
  const bound = solveByFrameStewart(problem, context.job);
  const settles = needs.exact || needs.count || states <= CHEAP_SEARCH_STATES;
  if (!bound || (bound.status === 'upper-bound' && settles)) return exactly(needs);
  const exact = later(() => exactly({ count: true }));
  return {
    method: 'frame-stewart',
    solution: { ...bound, count: async () => (await exact()).count(), next: async () => (await exact()).next() },
  };
}

/** A second method's solution of a problem known to have one, found once, when first needed. */
function later(find: () => Promise<Found>): () => Promise<Solution> {
  let found: Promise<Found> | undefined;
  return async () => {
    found ??= find();
    const { method, solution } = await found;
    if (!solution) throw runFailed(`the methods disagree: ${method} finds the goal unreachable`);
    return solution;
  };
}

const movesOf = (solution: () => Promise<Solution>): Pick<Solution, 'moves' | 'step'> => ({
  async *moves() {
    yield* (await solution()).moves();
  },
  step: async (k) => (await solution()).step(k),
});

async function bySearch(problem: Problem, options: SearchOptions, context: Context, needs: Needs): Promise<Found> {
  const { solveBySearch } = await import('./search/method.js');
  const wishes = { moves: needs.moves, count: needs.count, step: undefined, next: undefined };
  return { method: 'search', solution: await solveBySearch(problem, { ...options, ...wishes }, context) };
}

async function byContraction(problem: Problem, { job }: Context): Promise<Found> {
  return { method: 'contraction', solution: await solveByContraction(problem, job) };
}

async function byTable({ rules, start, goal }: Problem, { shared, job }: Context): Promise<Found> {
  return { method: 'table', solution: (await shared(createTables).table(rules, job)).solve(start, goal) };
}

async function byReference({ rules, start, goal }: Problem, { shared, job }: Context): Promise<Found> {
  const states = stateBound(rules);
  if (states > MAX_REFERENCE_STATES) {
    throw pastLimit(`the reference method takes puzzles of up to ${MAX_REFERENCE_STATES} states: use another method`);
  }
  const table = await (states > MAX_TABLE_STATES ? Table.build(rules, job) : shared(createTables).table(rules, job));
  return { method: 'reference', solution: table.solve(start, goal) };
}
