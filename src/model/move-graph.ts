import { badInput, quote } from '../base/errors.js';
import { range } from '../base/lists.js';
import { type Move, moveOf, parseMove } from './move.js';

const NAMED_GRAPHS = new Map<string, (source: number, target: number, pegs: number) => boolean>([
  ['complete', () => true],
  ['line', (source, target) => Math.abs(source - target) === 1],
  ['cycle', (source, target, pegs) => target === (source + 1) % pegs],
  ['star', (source, target) => source === 0 || target === 0],
]);

/** The moves that a named graph, or a list such as `AB,BC,CA`, allows: in order and without repeats. */
export function parseMoveGraph(text: string, pegs: number): Move[] {
  const allows = NAMED_GRAPHS.get(text.trim().toLowerCase());
  if (allows) {
    return range(pegs).flatMap((source) =>
      range(pegs)
        .filter((target) => target !== source && allows(source, target, pegs))
        .map((target) => moveOf(source, target)),
    );
  }
  const words = text.split(/[\s,;]+/).filter(Boolean);
  if (words.length === 0 || words[0].length !== 2) {
    const names = [...NAMED_GRAPHS.keys()].join(', ');
    throw badInput(`unknown graph ${quote(text)}: choose from ${names}, or list the moves, such as AB,BC,CA`);
  }
  return [...new Set(words.map((word) => parseMove(word, pegs)))].sort((a, b) => a - b);
}
