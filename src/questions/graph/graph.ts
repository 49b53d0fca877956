import { checkChoice, checkWhole } from '../../base/checks.js';
import { badInput, quote } from '../../base/errors.js';
import { distancesFrom } from '../../math/graph/distances.js';
import { MAX_EFFORT } from '../../math/graph/effort.js';
import { type Context, METHODS } from '../../methods/context.js';
import { buildStateGraph } from '../../methods/reference/state-graph.js';
import { formatState } from '../../model/notation.js';
import { stateBound } from '../../model/rules.js';
import type { State } from '../../model/state.js';
import { resolveTask, type Task } from '../../model/task.js';
import { addProperty, type Inquiry } from './properties.js';
import { type Memo, PuzzleGraph, type Sweep } from './puzzle-graph.js';
import { GRAPH_FORMATS, GRAPH_PROPERTIES, type GraphProperty, type GraphRequest, type GraphResult } from './request.js';

export type { GraphRequest, GraphResult };

/** Up to here, all the sweeps of a graph take less time than loading the kernel does. */
const MAX_TINY_STATES = 300;

/** An engine keeps the answers for its latest graph, so that asking for properties one at a time costs no more. */
const latestGraph = (): { key: string; memo: Memo } => ({ key: '', memo: new Map() });

export async function graph(request: GraphRequest, context: Context): Promise<GraphResult> {
  const task = resolveTask(request);
  const format = request.export === undefined ? null : checkChoice('export format', request.export, GRAPH_FORMATS);
  const properties = chosenProperties(request.properties ?? (format || request.drawing ? [] : GRAPH_PROPERTIES));
  const inquiry = inquireInto(task, request, context);
  const { result } = inquiry;
  if (format || request.drawing) {
    const { drawGraph, exportGraph } = await import('./export.js');
    if (request.drawing) result.drawing = await drawGraph(inquiry);
    if (format) result.text = await exportGraph(inquiry, format, task.labels);
  }
  for (const [done, property] of properties.entries()) {
    context.job.report({ stage: 'properties', done: BigInt(done), total: BigInt(properties.length) });
    await addProperty(inquiry, property);
  }
  return result;
}

function chosenProperties(names: unknown): GraphProperty[] {
  if (!Array.isArray(names)) throw badInput(`properties must be a list of names, not ${quote(names)}`);
  const chosen = names.map((name) => checkChoice('property', name, GRAPH_PROPERTIES));
  return GRAPH_PROPERTIES.filter((property) => chosen.includes(property));
}

function inquireInto(task: Task, request: GraphRequest, context: Context): Inquiry {
  const { job } = context;
  const effort = checkWhole('the effort', request.effort ?? 1, 1, MAX_EFFORT);
  const { threads, symmetry, memory, workDir, cluster } = request;
  const method = checkChoice('method', request.method ?? 'auto', METHODS);
  const options = { method, threads, symmetry, memory, workDir, cluster };

  const latest = context.shared(latestGraph);
  const key = JSON.stringify([task.rules, task.start, effort, options]);
  if (latest.key !== key) Object.assign(latest, { key, memo: new Map() });
  const sweep: Sweep = async (rules, start) => {
    if (method === 'auto' && stateBound(rules) <= MAX_TINY_STATES) {
      const distances = distancesFrom(await buildStateGraph(rules, [start], job), 0);
      return { states: BigInt(distances.length), radius: BigInt(Math.max(...distances)) };
    }
    const { sweepTask } = await import('../sweep/sweep.js');
    return sweepTask({ ...task, rules, start, goal: null }, options, { ...context, job: job.silent() });
  };
  const graph = new PuzzleGraph(task, job, sweep, effort, latest.memo);

  const write = (state: State): string => formatState(task, state);
  return {
    graph,
    job,
    write,
    result: { directed: graph.directed, reasons: {}, ...(request.witnesses && { witnesses: {} }) },
    async names() {
      const names: string[] = [];
      for (const state of (await graph.listing(Infinity)).states)
        if (names.push(write(state)) % 256 === 0) await job.pace();
      return names;
    },
  };
}
