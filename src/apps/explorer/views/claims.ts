import type { ClaimResult, PuzzleName } from 'pegwise';
import { fill, h } from '../dom.js';
import { badge, Notice } from '../parts.js';
import { PRESETS } from '../presets.js';
import type { ViewContext } from '../view.js';
import { claimItem } from './claim.js';

/** The puzzles that have claims, with what the letters in those stand for. */
const KEYS = {
  'self-solving': 'Each formula is for the fewest moves with n disks.',
  crippled: 'Each formula is for the fewest moves with n disks.',
  centipede:
    'The Frame–Stewart number is the length of the best known solution: park some disks, move the rest, and fetch them.',
  patriot:
    'p(n) is the fewest moves with n disks. Ten more functions, q to z, count the moves of a tower among larger disks. In the closed form of p, r0 to r8 are roots, and a0 to a9 are weights.',
  clock: 'With d disks, c1(d) is the fewest moves that take the tower one peg on, and c2(d) two pegs on.',
  crowd: 'a(n) is the fewest moves with n sizes of disk.',
  london: 'The graph has a vertex for each state, and an edge for each move.',
  oxford: 'The graph has a vertex for each state, and an edge for each move.',
  triangle: 'm(b) is the fewest moves that turn over a triangle with b counters in its base.',
} satisfies Partial<Record<PuzzleName, string>>;
const FAMILIES = Object.keys(KEYS) as (keyof typeof KEYS)[];
const MEANINGS = {
  proved: 'for every n, or in every case',
  checked: 'exact as far as it says, and open beyond',
  refuted: 'with the first counterexample',
};

const decided = new Map<PuzzleName, ClaimResult[]>();

export function claimsView({ engine, preset, signal }: ViewContext): HTMLElement {
  const families = FAMILIES.toSorted((a, b) => Number(b === preset) - Number(a === preset));
  const lists = families.map(() => h('ul.claims', {}, h('li.note', {}, 'Deciding…')));
  const tally = h('p.legend', { id: 'tally', ariaBusy: 'true' });

  function showTally(): void {
    const verdicts = [...decided.values()].flat().map(({ verdict }) => verdict);
    const entries = Object.entries(MEANINGS).map(([verdict, meaning]) =>
      h('span', {}, badge(verdict, `${verdicts.filter((each) => each === verdict).length} ${verdict}`), ` ${meaning}`),
    );
    fill(tally, ...entries);
  }

  async function decide(): Promise<void> {
    for (const [i, family] of families.entries()) {
      try {
        const claims = decided.get(family) ?? (await engine.verify({ ids: [family] }, { signal })).claims;
        decided.set(family, claims);
        fill(lists[i], ...claims.map(claimItem));
        showTally();
      } catch (error) {
        const notice = new Notice();
        notice.complain(error as Error);
        fill(lists[i], h('li', {}, notice.element));
      }
    }
    tally.ariaBusy = 'false';
  }

  showTally();
  decide();
  return h(
    'section.card',
    {},
    h(
      'h2',
      {},
      'What has been claimed ',
      h('small', {}, 'as it was printed, misprints included, and decided here and now'),
    ),
    tally,
    ...families.flatMap((family, i) => [h('h3', {}, PRESETS[family].title), h('p.note', {}, KEYS[family]), lists[i]]),
  );
}
