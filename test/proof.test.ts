import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { range } from '../src/base/lists.js';
import { predict } from '../src/math/algebra/recurrence.js';
import { contractionTerms } from '../src/methods/contraction/solver.js';
import { resolveProblem } from '../src/model/task.js';
import { findFlaw } from '../src/questions/proofs/checker.js';
import { prove } from '../src/questions/proofs/prover.js';
import { readCertificate } from '../src/questions/proofs/read.js';
import { towerRulesOf, towerTaskOf } from '../src/questions/proofs/tower-task.js';
import { idleJob } from './support/job.js';

const MOVES = ['AB', 'AC', 'BA', 'BC', 'CA', 'CB'];
const GRAPHS = range(63).map((bits) => MOVES.filter((_, i) => ((bits + 1) >> i) & 1));
const isStronglyConnected = (moves) => [0, 1].every((end) => new Set(moves.map((move) => move[end])).size === 3);

const proofOf = (spec) => prove(towerTaskOf(spec), idleJob());
const flawIn = (certificate, rules = certificate.rules) => findFlaw(certificate, rules, idleJob());

/** A proof is found just when the goal stays in reach, and its recurrence gives the terms. */
async function isProved(spec) {
  const terms = [];
  for await (const term of contractionTerms(resolveProblem({ ...spec, n: 150 }), 'moves', idleJob())) terms.push(term);
  const proof = await proofOf(spec);
  expect(proof === null).toBe(terms.includes(null));
  if (!proof) return false;
  const { signature, validFrom } = proof.recurrence;
  expect(terms.map((term, i) => (i + 1 < validFrom ? term : predict(signature, terms, i)))).toEqual(terms);
  return true;
}

describe('the prover', () => {
  test('proves every strongly connected move graph, between every two pegs', async () => {
    expect(GRAPHS.filter(isStronglyConnected)).toHaveLength(18);
    for (const moves of GRAPHS) {
      for (const [from, to] of MOVES) {
        expect(await isProved({ puzzle: 'hanoi', graph: moves.join(), from, to })).toBe(isStronglyConnected(moves));
      }
    }
  });

  test.each([2, 3, 4, 5, 6, 7, 8])('proves %i colours', async (colours) => {
    expect(await isProved({ puzzle: 'hanoi', colours })).toBe(true);
  });

  test('finds that, with colours, a tall tower needs every move', async () => {
    for (const colours of [2, 3, 4]) {
      for (const moves of GRAPHS.filter(isStronglyConnected)) {
        expect(await isProved({ puzzle: 'hanoi', colours, graph: moves.join() })).toBe(moves.length === 6);
      }
    }
  });
});

describe('the checker', async () => {
  const { certificate } = await proofOf({ puzzle: 'patriot' });
  const changed = (change, original = certificate) => {
    const copy = structuredClone(original);
    change(copy);
    return copy;
  };
  const plusOne = (value) => (typeof value === 'number' ? value + 1 : `${BigInt(value) + 1n}`);

  test('imports nothing but types', () => {
    const source = readFileSync(new URL('../src/questions/proofs/checker.ts', import.meta.url), 'utf8');
    expect(source.match(/^import (?!type)/gm)).toBeNull();
  });

  test('accepts a certificate that has been saved and read', async () => {
    expect(await flawIn(readCertificate(JSON.stringify(certificate)))).toBeNull();
  });

  test('rejects any change to a start, a cost, a term or a signature', async () => {
    const { relations, bounds, recurrence, cones } = certificate;
    const places = [
      ...relations.flatMap((_, i) => ['start', 'hops'].map((key) => [(c) => c.relations[i], key])),
      ...bounds.map((_, i) => [(c) => c.bounds[i], 'hops']),
      ...recurrence.signature.map((_, i) => [(c) => c.recurrence.signature, i]),
      ...recurrence.terms.map((_, i) => [(c) => c.recurrence.terms, i]),
      ...cones[0].signature.map((_, i) => [(c) => c.cones[0].signature, i]),
      [(c) => c, 'settlesAt'],
    ];
    expect(places.length).toBeGreaterThan(50);
    for (const [holder, key] of places) {
      const wrong = changed((c) => Object.assign(holder(c), { [key]: plusOne(holder(c)[key]) }));
      expect(await flawIn(wrong), `${holder} ${key}`).toEqual(expect.any(String));
    }
  });

  test.each([
    ['a missing bound', (c) => c.bounds.pop(), 'nothing shows'],
    [
      'a cone that misses the growth rate',
      (c) => Object.assign(c.cones[0], { low: '24', high: '25' }),
      'nothing shows',
    ],
    ['a cone that is too wide', (c) => Object.assign(c.cones[0], { low: '0', high: '90' }), 'not mapped into itself'],
    ['a power that is too low', (c) => Object.assign(c.cones[0], { power: 8 }), 'not mapped into itself'],
    ['a cone of scale 0', (c) => Object.assign(c.cones[0], { low: '0', high: '0', scale: '0' }), 'not mapped'],
    ['a missing cone', (c) => c.cones.pop(), 'nothing shows'],
    ['a slack that enters its cone too soon', (c) => Object.assign(c.bounds[0], { from: 2 }), 'nothing shows'],
    ['a trip with the wrong function', (c) => Object.assign(c.trips, { 'AC -,-,-': 'q' }), 'nothing shows'],
    ['a missing trip', (c) => delete c.trips['AB 1,-,-'], 'another minimum'],
    ['a missing function', (c) => c.relations.pop(), 'not defined'],
    ['a function given twice', (c) => c.relations.push(c.relations[0]), 'one name'],
    ['a recurrence that starts too soon', (c) => c.recurrence.validFrom--, 'starts before'],
  ])('rejects %s', async (_, change, flaw) => {
    expect(await flawIn(changed(change))).toContain(flaw);
  });

  test('rejects a legal solution that is not the shortest', async () => {
    const [detour, direct] = [await proofOf({ puzzle: 'crippled' }), await proofOf({ puzzle: 'hanoi' })];
    const wrong = changed((c) => {
      c.relations = [{ ...detour.certificate.relations[0], start: '1' }];
      c.recurrence = { signature: ['4', '-3'], validFrom: 3, terms: ['1', '5'] };
      c.cones = [{ signature: ['3'], low: '2', high: '4', scale: '1', power: 1 }];
      c.bounds = [{ name: 'p', hops: 1, parts: ['p', 'p'], cone: 0, from: 2 }];
    }, direct.certificate);
    expect(await flawIn(wrong)).toBe('nothing shows that p + p + 1 is never less than p');
  });

  test('rejects a lower bound that no route attains', async () => {
    const wrong = changed(
      (c) => {
        c.relations[0].hops = 1;
        c.recurrence.terms = ['2', '7'];
        c.cones = [{ signature: ['1'], low: '1', high: '1', scale: '1', power: 1 }];
        c.bounds = [{ name: 'p', hops: 2, parts: ['p', 'p', 'p'], cone: 0, from: 2 }];
      },
      (await proofOf({ puzzle: 'crippled' })).certificate,
    );
    expect(await flawIn(wrong)).toContain('no route');
  });

  test.each([{ colours: 5 }, { colours: 1 }, { graph: 'AB,BC,CA,BA,AC' }, { to: 'B' }])(
    'rejects it for other rules, even with its label changed: %j',
    async (other) => {
      const rules = towerRulesOf(towerTaskOf({ puzzle: 'patriot', ...other }));
      expect(await flawIn(certificate, rules)).toContain('other rules');
      expect(await flawIn({ ...certificate, rules })).toEqual(expect.any(String));
    },
  );

  test.each([
    ['{', 'not JSON'],
    ['[]', 'not a pegwise certificate'],
    ['null', 'must be an object'],
    [{ ...certificate, version: 2 }, 'format version 2'],
    [changed((c) => Object.assign(c.relations[2], { start: 1.5 })), 'certificate.relations[2].start'],
    [changed((c) => Object.assign(c.cones[0], { power: 1e9 })), 'certificate.cones[0].power'],
    [changed((c) => delete c.trips), 'certificate.trips'],
  ])('is spared what is no certificate (%#)', (source, message) => {
    expect(() => readCertificate(source)).toThrow(message);
  });
});
