import { describe, expect, test } from 'vitest';
import { faults, go, MARKUP, NOTICE, open, page, savedBy, shows, type } from './page.js';

describe('a sweep', () => {
  test('is plotted as it goes, can be cancelled, and ends with a message when it is too large', async () => {
    await open('#puzzle=hanoi&pegs=6&n=20&view=sweep');
    await shows(NOTICE, /3,656,158,440,062,976 legal states/);
    await page.click('#sweep');
    await shows('#depth', /^\d\d/);
    expect((await page.getAttribute('#layers', 'd')).split('M').length).toBeGreaterThan(10);
    await page.click('#cancel');
    await shows(NOTICE, 'Cancelled.');
    await page.selectOption('#memory', '64M');
    await page.click('#sweep');
    await shows(NOTICE, /^The search outgrew its memory budget of 64 MB/);
    await page.click('text=Hanoi, 15 disks');
    await shows(NOTICE, 'Done. The start reaches 14,348,907 states, and the farthest is 32,767 moves away.');
    await shows('#rate', /\d/);
  });
});

test('derives a recurrence, and judges a formula', async () => {
  await open('#puzzle=clock&view=recurrence');
  await shows('.headline', /^a\(n\) = 3·a\(n−1\) − 2·a\(n−3\)/);
  await shows('#derived .badge', '✓ proved');
  await type('#formula', '2^n');
  await shows('#verdict', /refuted.*At n = 2 it gives 4, but the truth is 7/);
  await type('#formula', MARKUP);
  await shows('form + .notice[data-tone=bad]', /./);
  await page.selectOption('#quantity', 'states');
  await shows('#derived', /^a\(n\) = 3·a\(n−1\).*guessed/);
});

test("decides every claim, the chosen puzzle's first", async () => {
  await open('#puzzle=triangle&view=claims');
  await shows('.claim', /proved.*triangle.table/);
  await page.waitForSelector('#tally[aria-busy=false]', { timeout: 110_000 });
  await shows('#tally', /6 refuted/);
  expect(await page.locator('.claim').count()).toBe(30);
  await shows('.stage', /p\(n\) is the fewest moves.*c1\(d\) is the fewest moves/);
});

test('audits a set that is typed, dropped or chosen', async () => {
  await open('#puzzle=crowd&view=audit');
  await page.click('#example');
  await shows('#summary', /6 problems.*5 ok.*1 wrong/);
  await page.click('#puzzle-hanoi');
  await shows('#summary', /6 invalid/);
  await page.fill('#problems', `start,goal,moves\n321||,||321,7\n${MARKUP},||321,7`);
  await page.click('#audit');
  await shows('#summary', /2 problems.*1 ok.*1 invalid/);
  await shows('tbody tr:last-child code', MARKUP);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['[{"start": "21||", "goal": "||21", "moves": 4}]'], 'set.json'));
    return transfer;
  });
  await page.dispatchEvent('#problems', 'drop', { dataTransfer });
  await shows('#summary', /1 problem.*1 wrong/);
  await page.setInputFiles('#file', { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from(MARKUP) });
  await shows(`${NOTICE}[data-tone=bad]`, /start/);
  expect(await page.locator('main img').count()).toBe(0);
});

test('an audit keeps its text and its file, shows every row, and is saved', async () => {
  await open('#puzzle=london&view=audit');
  await page.fill('#problems', 'half typed');
  await page.click('#view-play');
  await page.click('#view-audit');
  const rows = Array.from({ length: 9000 }, (_, i) => `RG|B|,R|BG|,${i === 8999 ? 2 : 1}`);
  const buffer = Buffer.from(['start,goal,moves', ...rows].join('\r\n'));
  await page.setInputFiles('#file', { name: 'set.csv', mimeType: 'text/csv', buffer });
  await shows('#summary', /9,000 invalid/);
  await shows('.advice', /Heights 1,2,3/);
  await page.click('#mirror');
  await shows('#summary', /8,999 ok.*1 wrong/);
  await page.click('#audit');
  await shows('#summary', /8,999 ok.*1 wrong/);
  await page.click('#next-page');
  await shows('tbody td', '201');
  await page.selectOption('#sieve', 'wrong');
  await shows('tbody td', '9,000');
  const saved = (await savedBy('#save')).split('\r\n');
  expect([saved.length, saved[9000]]).toEqual([9001, '9000,wrong,2,1,RG|B|,R|BG|,1,the same problem as row 1']);
  await page.click('#remove');
  await page.reload();
  expect(await page.inputValue('#problems')).toBe('half typed');
});

describe('a recurrence', () => {
  test('is not given for another task than the one chosen', async () => {
    await open('#puzzle=hanoi&from=32|1|&view=recurrence');
    await shows('#derived', /has only one size/);
    await page.click('#clear-ends');
    await shows('.headline', /^a\(n\) = 3·a\(n−1\) − 2·a\(n−2\)/);
  });

  test('shows no verdict about the quantity that was chosen before', async () => {
    await open('#puzzle=hanoi&view=recurrence');
    await shows('#derived .badge', '✓ proved');
    await page.fill('#formula', '2^n - 1');
    await page.evaluate(() => {
      document.querySelector('form').requestSubmit();
      Object.assign(document.querySelector('#quantity'), { value: 'states' }).dispatchEvent(new Event('change'));
    });
    await shows('.headline', /^a\(n\) = 3·a\(n−1\) for/);
    await shows('#verdict', '');
  });

  test('is set with each exponent whole', async () => {
    await open('#puzzle=crippled&view=recurrence');
    for (const [formula, exponents] of [
      ['3**n - 1', ['n']],
      ['(9^0.5)^n - 1', ['0.5', 'n']],
      ['3^((n+1)-1) - 2^-0', ['(n+1)−1', '−0']],
      ['3^floor(n)^1 - 1', ['floor(n)1', '1']],
    ]) {
      await type('#formula', formula);
      await expect
        .poll(() => page.locator('#verdict p:first-child sup').allTextContents(), { timeout: 60_000 })
        .toEqual(exponents);
    }
  });
});

test('a file that failed to load is fetched again', async () => {
  await open('#puzzle=clock&view=audit');
  await page.context().route('**/derive*', (route) => route.abort());
  await go('#puzzle=clock&view=recurrence');
  await shows(`${NOTICE} button`, 'Try again');
  await page.context().unrouteAll();
  faults.length = 0;
  await page.click(`${NOTICE} button`);
  await shows('#derived .badge', '✓ proved');
});
