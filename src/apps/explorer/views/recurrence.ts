import type { DeriveResult, Progress, Quantity, SequenceRequest } from 'pegwise';
import { type Child, field, fill, h, select } from '../dom.js';
import { badge, counted, grouped, Notice, sentence, takeTurns, typeset } from '../parts.js';
import { familyOf, type ViewContext } from '../view.js';
import { claimItem } from './claim.js';

const QUANTITIES: Record<Quantity, string> = {
  moves: 'the fewest moves',
  solutions: 'the number of best solutions',
  radius: 'the distance to the farthest state',
  states: 'the number of states reached',
};
const TERMS_SHOWN = 12;

export function recurrenceView({ engine, spec, signal }: ViewContext): HTMLElement {
  const [notice, guessNotice] = [new Notice(), new Notice()];
  const [nextDerivation, nextGuess] = [takeTurns(signal), takeTurns(signal)];
  const found = h('div', { id: 'derived' });
  const verdict = h('ul.claims', { id: 'verdict' });
  const hasGoal = !['london', 'oxford'].includes(spec.puzzle);
  const quantity = Object.assign(select(QUANTITIES, hasGoal ? 'moves' : 'states', derive), { id: 'quantity' });
  const formula = h('input', {
    id: 'formula',
    placeholder: '2^n - 1',
    required: true,
    spellcheck: false,
    autocapitalize: 'off',
  });
  const request = (): SequenceRequest => ({ ...familyOf(spec), of: quantity.value as Quantity });

  async function derive(): Promise<void> {
    const turn = nextDerivation();
    const onProgress = ({ stage, done }: Progress): void => notice.say(`Working: ${grouped(done)} ${stage} so far…`);
    fill(found);
    fill(verdict);
    notice.say('Working…');
    try {
      const result = await engine.derive(request(), { signal: turn, onProgress });
      // A proof needs only the first few terms, and the rest come at once.
      const { terms } =
        result.status === 'proved'
          ? await engine.sequence({ ...request(), upto: TERMS_SHOWN }, { signal: turn })
          : result;
      fill(found, ...describe(result, terms.slice(0, TERMS_SHOWN)));
      notice.say('');
    } catch (error) {
      notice.complain(error as Error);
    }
  }

  function test(event: Event): void {
    event.preventDefault();
    fill(verdict);
    guessNotice.say('Testing…');
    engine.verify({ ...request(), formula: formula.value }, { signal: nextGuess() }).then(({ claims }) => {
      guessNotice.say('');
      fill(verdict, ...claims.map(claimItem));
    }, guessNotice.complain);
  }

  derive();
  return h(
    'section.card',
    {},
    h('h2', {}, 'A formula for every size ', h('small', {}, 'derived from the rules alone')),
    field('a(n) is', quantity),
    notice.element,
    found,
    h('h3', {}, 'Test a formula of your own'),
    h('form.controls', { onsubmit: test }, field('a(n) =', formula), h('button', { id: 'test' }, 'Test')),
    guessNotice.element,
    verdict,
  );
}

function describe(result: DeriveResult, terms: readonly (bigint | null)[]): Child[] {
  const row = (name: string, ...lines: (string | null)[]): Child[] =>
    lines.some(Boolean)
      ? [h('dt', {}, name), h('dd', {}, ...lines.map((line) => line && h('div', {}, ...typeset(line))))]
      : [];
  const firstTerms = row('First terms', terms.length > 0 ? `${terms.join(', ')}, …` : null);
  if (result.status === 'none')
    return [h('p', {}, badge('undecided', 'none'), ' ', sentence(result.reason)), h('dl', {}, ...firstTerms)];

  const { recurrence, validFrom, growth, closedForm, characteristicPolynomial, generatingFunction } = result;
  const grounds =
    result.status === 'proved'
      ? 'for every n, by a certificate that a separate checker has accepted.'
      : `and not proved: ${counted(result.spareTerms, 'more term')} agree with it, beyond those that it was fitted to.`;
  const relations = result.status === 'proved' ? result.system.relations.map(({ relation }) => relation) : [];
  const sumOverRoots =
    closedForm.coefficient && `the sum of w(r)*r^n over the roots r, where w(r) = ${closedForm.coefficient}`;
  const closed = closedForm.formula ?? sumOverRoots;
  return [
    h('p.headline', {}, ...typeset(recurrence), h('small', {}, ` for n ≥ ${validFrom}`)),
    h('p', {}, badge(result.status), ` ${grounds}`),
    h(
      'dl',
      {},
      ...firstTerms,
      ...row('Growth', `about ${Number(growth.toPrecision(9))} times for each step of n`),
      ...row('Closed form', closed && `${closed}, for n ≥ ${closedForm.validFrom}`),
      ...row('Characteristic polynomial', characteristicPolynomial.factored),
      ...row('Generating function', generatingFunction),
      ...row('Relations behind the proof', ...relations),
    ),
  ];
}
