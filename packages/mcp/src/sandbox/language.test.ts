import { describe, expect, it } from 'vitest';
import { RowMeter } from '../row-meter.js';
import { settingsOf } from '../settings/settings.js';
import { hostFor } from './host.js';
import { Sandbox } from './sandbox.js';

const settings = settingsOf({ url: 'http://localhost', token: 't', codeTimeoutSeconds: 600, codeMemoryMb: 32 });
const netbox = { count: (type) => (type === 'slow' ? new Promise(() => {}) : Promise.resolve(type.length)) };

async function run(code) {
  const call = { netbox, settings, meter: new RowMeter(1000), note() {} };
  return JSON.parse(await new Sandbox(settings).run(code, hostFor(call), 'caller', new AbortController().signal));
}

describe('locales', () => {
  it("give what Node's do", async () => {
    const code = `const ports = ['eth10', 'eth2', 'Eth3', 'éth1'];
      const time = new Date('2025-01-01T02:00:00Z');
      return [
        [...ports].sort((a, b) => a.localeCompare(b, undefined, { numeric: true })),
        [...ports].sort((a, b) => a.localeCompare(b)),
        [...ports].sort(new Intl.Collator('en', { numeric: true }).compare),
        time.toLocaleDateString('en-CA', { timeZone: 'America/New_York' }),
        time.toLocaleTimeString('de', { timeZone: 'Asia/Tokyo' }),
        time.toLocaleString('en-GB', { timeZone: 'UTC' }),
        new Date(NaN).toLocaleString(),
        Intl.DateTimeFormat('en', { timeZone: 'UTC', month: 'long' }).formatToParts(time),
        [1234.5, NaN, 2n ** 64n].toLocaleString('de'),
        [0.5, 0.25].map(new Intl.NumberFormat('en', { style: 'percent' }).format),
        new Intl.ListFormat('en').format(new Set(ports)),
        new Intl.RelativeTimeFormat('en').format(-1, 'day'),
        'I'.toLocaleLowerCase('tr'),
      ];`;
    const answer = await run(code);
    expect(answer).toEqual(new Function(code)());
    expect([answer[0], answer[3]]).toEqual([['éth1', 'eth2', 'Eth3', 'eth10'], '2024-12-31']);
  });

  it('sort a long list as Node does, with texts that are equal but for their case', async () => {
    const code = `const options = { numeric: true, sensitivity: 'base' };
      const names = Array.from({ length: 2000 }, (_, at) => ['eth', 'ETH', 'xe'][at % 3] + ((at * 7919) % 500));
      return names.sort((a, b) => a.localeCompare(b, 'en', options));`;
    expect(await run(code)).toEqual(new Function(code)());
  });

  it.each([
    ["\nreturn new Date().toLocaleString('en', { timeZone: 'Mars' });", /^Line 2: RangeError: .*Mars/],
    ['return new Intl.Segmenter();', /no Intl\.Segmenter/],
  ])('fail %j with the cause', (code, message) => expect(run(code)).rejects.toThrow(message));
});

describe('work that is not awaited', () => {
  it.each([
    ["['a'].forEach(async (type) => out.push(await netbox.count(type)));", /forEach does not wait/],
    ["new Set('a').forEach(async (type) => out.push(await netbox.count(type)));", /forEach does not wait/],
    ["out.push(...['a'].filter(async (type) => (await netbox.count(type)) > 1));", /filter does not wait/],
    ["['a'].map(async () => out.push(await Promise.reject(1))); await netbox.count('b');", /without awaiting/],
    ["['a'].forEach((type) => netbox.count(type).then((count) => out.push(count)));", /without awaiting/],
    ["(async () => out.push(await netbox.count('a')))();", /without awaiting/],
    ["Promise.all([netbox.count('a')]).then((all) => out.push(all));", /without awaiting/],
    ["out.push(netbox.count('a') > 0); await netbox.count('b');", /without awaiting/],
  ])('fails %j with its line', async (code, message) => {
    const failure = await run(`const out = [];\n${code}\nreturn out;`).catch((error) => error);
    expect(failure.message).toMatch(message);
    expect(failure.message).toMatch(/^Line 2: /);
  });

  it.each([
    ["return Promise.all(['a', 'bc'].map(async (type) => await netbox.count(type)));", [1, 2]],
    ["const all = ['a', 'bc'].map((type) => netbox.count(type)); return [await all[0], await all[1]];", [1, 2]],
    ["return (await Promise.allSettled([netbox.count('a')]))[0].value;", 1],
    ["return Promise.race([netbox.count('slow'), netbox.count('a')]);", 1],
    [
      "try { await Promise.all([netbox.count('slow'), netbox.count('a', 1)]); } catch ({ code }) { return code; }",
      'refused',
    ],
    ['const out = []; [1].forEach(async (one) => out.push(one)); return out;', [1]],
    ["return new Map([['a', 1]]).keys();", ['a']],
  ])('is not seen in %j', async (code, result) => expect(await run(code)).toEqual(result));
});

it.each([
  ['null', 'It threw null'],
  ["''", "It threw ''"],
  ['undefined', 'It threw undefined'],
  ['1n', 'It threw 1n'],
  ["Symbol('a')", 'It threw Symbol(a)'],
  ['{ id: 7 }', 'It threw { id: 7 }'],
  ['Promise.resolve()', 'It threw a Promise'],
  ['(() => { const loop = {}; loop.loop = loop; return loop; })()', 'It threw'],
])('names what `throw %s` threw', async (value, message) => {
  await expect(run(`throw ${value};`)).rejects.toMatchObject({
    code: 'script_failed',
    message: expect.stringContaining(message),
  });
});

it('still knows when the memory is full of small objects', async () => {
  await expect(run('let list; for (;;) list = { list };')).rejects.toMatchObject({ code: 'script_out_of_memory' });
});
