import type { ProblemsRequest } from '../../../engine/api.js';
import { printJson } from '../output.js';
import { withEngine } from '../run.js';

export async function runProblems({ json, ...request }: ProblemsRequest & { json?: boolean }): Promise<void> {
  const result = await withEngine((engine, run) => engine.problems(request, run));
  if (json) return printJson(result);
  const { printCsv } = await import('../print-csv.js');
  await printCsv(['start', 'goal', 'distance', 'solutions', 'startShape', 'goalShape'], result.problems);
}
