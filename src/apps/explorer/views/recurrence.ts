import { type DeriveResult, type Progress, QUANTITIES, type Quantity, type SequenceRequest } from 'pegwise';
import { button, type Child, codeBox, field, fill, h, numberBox, numberIn, select } from '../dom.js';
import { kept } from '../kept.js';
import { inPageWords, LABELS } from '../labels.js';
import { badge, counted, grouped, Notice, sentence, takeTurns } from '../parts.js';
import { isFullState, rulesOf } from '../task.js';
import { typeset } from '../typeset.js';
import type { ViewContext } from '../view.js';
import { claimItem, evidenceOf } from './claim.js';

const MEANINGS = Object.fromEntries(Object.entries(QUANTITIES).map(([name, { meaning }]) => [name, meaning]));
const TERMS_SHOWN = 12;

export function recurrenceView({ engine, spec, problem, store, signal }: ViewContext): HTMLElement {
  const heading = h('h2', {}, 'A formula for every size ', h('small', {}, 'derived from the rules alone'));
  if ([spec.from, spec.to].some(isFullState)) {
    const reason =
      'A start or a goal that is written as a state has only one size. For a formula, give each as a peg letter, or leave it empty.';
    const clear = button('Clear Start and Goal', () => store.edit({ from: '', to: '' }), { id: 'clear-ends' });
    return h('section.card', {}, heading, h('p', { id: 'derived' }, reason), h('div.controls', {}, clear));
  }

  const [notice, guessNotice] = [new Notice(), new Notice()];
  const [nextDerivation, nextGuess] = [takeTurns(signal), takeTurns(signal)];
  const found = h('div', { id: 'derived' });
  const verdict = h('ul.claims', { id: 'verdict' });
  const quantity = kept(select(MEANINGS, { id: 'quantity', onchange: derive }));
  // The goal that the page gives London and Oxford has only one size.
  if (problem.to !== spec.to && QUANTITIES[quantity.value as Quantity].from === 'solve') quantity.value = 'states';
  const upto = kept(numberBox({ id: 'upto', placeholder: 'auto', oninput: derive }));
  const offset = kept(numberBox({ id: 'offset', placeholder: 'auto' }));
  const formula = kept(codeBox({ id: 'formula', placeholder: '2^n - 1', required: true }));

  /** The engine refuses a goal, or a start, that has no bearing on the quantity. */
  function request(): SequenceRequest {
    const of = quantity.value as Quantity;
    const { from, to } = spec;
    const ends = { solve: { from, to }, sweep: { from }, graph: {} }[QUANTITIES[of].from];
    return { ...rulesOf(spec), ...ends, of, upto: numberIn(upto) };
  }

  /** Ends a test that is under way, since its verdict would be about another question. */
  function nextTest(): AbortSignal {
    fill(verdict);
    guessNotice.say('');
    return nextGuess();
  }

  async function derive(): Promise<void> {
    const turn = nextDerivation();
    const onProgress = ({ stage, done }: Progress): void => notice.say(`Working: ${grouped(done)} ${stage} so far…`);
    fill(found);
    nextTest();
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
    const turn = nextTest();
    guessNotice.say('Testing…');
    engine
      .verify({ ...request(), formula: formula.value, offset: numberIn(offset) }, { signal: turn })
      .then(({ claims }) => {
        guessNotice.say('');
        fill(verdict, ...claims.map(claimItem));
      }, guessNotice.complain);
  }

  derive();
  return h(
    'section.card',
    {},
    heading,
    h('div.controls', {}, field('a(n) is', quantity), field(LABELS.upto, upto)),
    notice.element,
    found,
    h('h3', {}, 'Test a formula of your own'),
    h('p.note', {}, 'A closed form, a recurrence with its first values, or a generating function.'),
    h(
      'form.controls',
      { onsubmit: test },
      field('a(n) =', formula),
      h('button', { id: 'test' }, 'Test'),
      field(LABELS.offset, offset),
    ),
    guessNotice.element,
    verdict,
  );
}

function describe(result: DeriveResult, terms: readonly (bigint | null)[]): Child[] {
  const row = (name: string, ...lines: (string | null)[]): Child[] =>
    lines.some(Boolean)
      ? [h('dt', {}, name), h('dd', {}, ...lines.map((line) => line && h('div', {}, ...typeset(line))))]
      : [];
  const firstTerms = [
    ...row('First terms', terms.length > 0 ? `${terms.join(', ')}, …` : null),
    ...(result.status === 'proved' ? [] : row('Terms found by', ...result.methods.map(evidenceOf))),
  ];
  if (result.status === 'none')
    return [
      h('p', {}, badge('undecided', 'none'), ' ', sentence(inPageWords(result.reason))),
      h('dl', {}, ...firstTerms),
    ];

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
