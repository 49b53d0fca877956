import type { Command } from 'commander';
import { GRAPH_FORMATS, GRAPH_PROPERTIES } from '../../../questions/graph/request.js';
import { addExamples, numeric, puzzleCommand } from '../options.js';

export function addGraph(program: Command): void {
  const command = puzzleCommand(program, 'graph', 'analyse, export or draw the graph of all legal states')
    .option('--properties <list>', `only these: ${GRAPH_PROPERTIES.join(', ')}`, (text) => text.trim().split(/[\s,]+/))
    .option('--witnesses', 'print the embedding or the Kuratowski subgraph, and the Hamiltonian path and cycle')
    .option('--effort <factor>', 'allow this many times the usual work before a property is left undecided', numeric)
    .option('--export <format>', `print the graph instead: ${GRAPH_FORMATS.join(', ')}`)
    .action(async (puzzle, options) => (await import('./graph.js')).runGraph({ ...options, puzzle }));
  addExamples(command, [
    'graph london --witnesses',
    'graph oxford -n 9 --properties diameter,radius',
    'graph london --heights 2,3,4 -n 4 --json',
    'graph hanoi -n 4 --export svg > hanoi.svg',
    'graph hanoi --pegs 4 -n 3 --export graph6',
  ]);
}
