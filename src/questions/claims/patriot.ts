import { formatPolynomial } from '../../math/algebra/format.js';
import type { Claim, Finding, Lab } from './claim.js';
import { fact } from './evidence.js';
import { ANY_SIZE, judgeMinima, judgeTable, type Subject } from './judges.js';
import { GILBERT, type PatriotNote } from './patriot-note.js';
import { relationStatement, valuesOf } from './statement.js';

const PATRIOT: Subject = { spec: { puzzle: 'patriot' }, direct: ANY_SIZE, search: [20, 22] };
const START = { n: 1, value: 1n };

/** The claims of a note with these figures. */
export function claimsOf(note: PatriotNote): Claim[] {
  const onRoots =
    (judge: 'judgeGrowth' | 'judgeRoots' | 'judgeCoefficients') =>
    async (lab: Lab): Promise<Finding> => {
      const judges = await import('./patriot-roots.js');
      return judges[judge](note, await judges.provedForm(PATRIOT.spec, lab.job));
    };
  return [
    {
      id: 'patriot.recurrences',
      statement: 'the eleven relations give the minimum',
      judge: (lab) => judgeMinima(lab, PATRIOT, relationStatement(note.relations, 'p', START)),
    },
    {
      id: 'patriot.table',
      statement: `the ${note.table.length} printed values, up to ${note.table.at(-1)}`,
      judge: (lab) => judgeTable(lab, PATRIOT, 1, note.table),
    },
    {
      id: 'patriot.subsystem',
      statement: `the relations of ${note.subsystem.join(', ')} stand alone`,
      judge: async () => judgeSubsystem(note),
    },
    {
      id: 'patriot.distinct',
      statement: 'no two of the eleven functions are the same',
      judge: async () => judgeDistinct(note),
    },
    {
      id: 'patriot.growth',
      statement: `p grows like the root of ${formatPolynomial(note.growth, 'x')}`,
      judge: onRoots('judgeGrowth'),
    },
    {
      id: 'patriot.roots',
      statement: `the roots are 1 and those of ${note.rootPolynomials.map((f) => formatPolynomial(f, 'r')).join(' and ')}`,
      judge: onRoots('judgeRoots'),
    },
    {
      id: 'patriot.coefficients',
      statement: 'the printed r0..r8 and a0..a9, to within 10^-13',
      judge: onRoots('judgeCoefficients'),
    },
  ];
}

export const patriotClaims: readonly Claim[] = claimsOf(GILBERT);

function judgeSubsystem({ relations, subsystem }: PatriotNote): Finding {
  const outsiders = subsystem.flatMap((name) => {
    const [, ...used] = relations[name];
    return used.filter((other) => !subsystem.includes(other)).map((other) => `${name} uses ${other}`);
  });
  const fault = outsiders.length > 0 ? { claimed: 'they use only each other', actual: outsiders[0] } : null;
  return fact(fault, { method: 'inspection', note: 'every function that they use' });
}

/** The difference of two functions has a recurrence of order one more than their number: so many zeros never end. */
function judgeDistinct({ relations }: PatriotNote): Finding {
  const names = Object.keys(relations);
  const valuesAt = valuesOf(relations, START);
  let alike = names.flatMap((a, i) => names.slice(i + 1).map((b) => [a, b]));
  let n = 0;
  while (alike.length > 0 && n <= names.length) {
    const values = valuesAt(++n);
    alike = alike.filter(([a, b]) => values.get(a) === values.get(b));
  }
  const fault = alike.length > 0 ? { claimed: 'all differ', actual: `${alike[0].join(' = ')} for every n` } : null;
  return fact(fault, { method: 'evaluation', from: 1, to: n, note: 'every pair' });
}
