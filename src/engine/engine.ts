import { runFailed } from '../base/errors.js';
import { type CallOptions, Job } from '../base/job.js';
import type { Context, Platform } from '../methods/context.js';
import type { AuditRequest, AuditResult } from '../questions/audit/audit.js';
import type { CheckRequest, CheckResult } from '../questions/check/check.js';
import type { DeriveRequest, DeriveResult } from '../questions/derive/derive.js';
import type { GraphRequest, GraphResult } from '../questions/graph/graph.js';
import type { ProblemsRequest, ProblemsResult } from '../questions/problems/problems.js';
import type { SequenceRequest, SequenceResult } from '../questions/sequence/sequence.js';
import type { SolveRequest, SolveResult } from '../questions/solve/solve.js';
import type { SweepRequest, SweepResult } from '../questions/sweep/sweep.js';
import type { VerifyRequest, VerifyResult } from '../questions/verify/verify.js';
import { checkRequest } from './request.js';

/** Requests and results are plain data, and counts are `bigint`. Calls may overlap. */
export interface Engine {
  /** Visits every state that the start reaches. */
  sweep(request: SweepRequest, options?: CallOptions): Promise<SweepResult>;
  /** Finds the fewest moves from the start to the goal. */
  solve(request: SolveRequest, options?: CallOptions): Promise<SolveResult>;
  /** Streams the moves of a solution in batches, however long it is. */
  moves(request: SolveRequest, options?: CallOptions): AsyncIterable<string[]>;
  /** Lists a quantity for n = 1, 2, and so on. */
  sequence(request: SequenceRequest, options?: CallOptions): Promise<SequenceResult>;
  /** Decides the built-in claims, or the caller's own formula or terms. */
  verify(request: VerifyRequest, options?: CallOptions): Promise<VerifyResult>;
  /** Finds the recurrence of the minimum, and proves it where it can. */
  derive(request: DeriveRequest, options?: CallOptions): Promise<DeriveResult>;
  /** Replays a list of moves. */
  check(request: CheckRequest, options?: CallOptions): Promise<CheckResult>;
  /** Analyses or exports the graph of all legal states. */
  graph(request: GraphRequest, options?: CallOptions): Promise<GraphResult>;
  /** Lists or samples pairs of a start and a goal. */
  problems(request: ProblemsRequest, options?: CallOptions): Promise<ProblemsResult>;
  /** Checks a problem set. */
  audit(request: AuditRequest, options?: CallOptions): Promise<AuditResult>;
  /** Cancels the running calls and frees the threads. */
  close(): Promise<void>;
}

type Call<Request, Result> = (request: Request, options?: CallOptions) => Promise<Result>;
type Implementation<Request, Result> = (request: Request, context: Context) => Promise<Result>;

export function createEngineOn(platform: Platform): Engine {
  const running = new Set<AbortController>();
  const instances = new Map<() => unknown, unknown>();
  let closed = false;

  function shared<T>(create: () => T): T {
    if (!instances.has(create)) instances.set(create, create());
    return instances.get(create) as T;
  }

  /** Starts a call. `AbortSignal.any` would do, but on Node 20 it leaks into a long-lived signal. */
  function begin(request: unknown, { signal, onProgress }: CallOptions = {}): { context: Context; end(): void } {
    if (closed) throw runFailed('the engine is closed');
    checkRequest(request);
    signal?.throwIfAborted();
    const controller = new AbortController();
    const cancel = (): void => controller.abort(signal?.reason);
    signal?.addEventListener('abort', cancel);
    running.add(controller);
    const job = new Job(controller.signal, (progress) => onProgress?.(progress), platform.nextTurn);
    return {
      context: { job, platform, shared },
      end() {
        signal?.removeEventListener('abort', cancel);
        running.delete(controller);
      },
    };
  }

  /** A method's code loads on its first call, so that a command or a page pays only for what it uses. */
  function lazy<Request, Result>(load: () => Promise<Implementation<Request, Result>>): Call<Request, Result> {
    let loaded: Implementation<Request, Result> | undefined;
    return async (request, options) => {
      const { context, end } = begin(request, options);
      try {
        loaded ??= await load();
        return await loaded(request, context);
      } finally {
        end();
      }
    };
  }

  return {
    sweep: lazy(async () => (await import('../questions/sweep/sweep.js')).sweep),
    solve: lazy(async () => (await import('../questions/solve/solve.js')).solve),
    sequence: lazy(async () => (await import('../questions/sequence/sequence.js')).sequence),
    verify: lazy(async () => (await import('../questions/verify/verify.js')).verify),
    derive: lazy(async () => (await import('../questions/derive/derive.js')).derive),
    check: lazy(async () => (await import('../questions/check/check.js')).check),
    graph: lazy(async () => (await import('../questions/graph/graph.js')).graph),
    problems: lazy(async () => (await import('../questions/problems/problems.js')).problems),
    audit: lazy(async () => (await import('../questions/audit/audit.js')).audit),
    async *moves(request, options) {
      const { context, end } = begin(request, options);
      try {
        yield* (await import('../questions/solve/solve.js')).moves(request, context);
      } finally {
        end();
      }
    },
    async close() {
      closed = true;
      for (const controller of running) controller.abort(runFailed('the engine was closed'));
      instances.clear();
      await platform.close();
    },
  };
}
