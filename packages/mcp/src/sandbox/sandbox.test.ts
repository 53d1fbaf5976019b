import { createClient } from 'netbox-ts';
import { NetBoxError } from 'netbox-ts/live';
import { describe, expect, it, vi } from 'vitest';
import { callerOf } from '../access/caller.js';
import { RowMeter } from '../row-meter.js';
import { settingsOf } from '../settings/settings.js';
import { hostFor } from './host.js';
import { Sandbox } from './sandbox.js';

/** Runs a script against a stand-in for the client. The time limit is out of reach unless a test sets it. */
function setUp(netbox = {}, options = {}) {
  const settings = settingsOf({ url: 'http://localhost', token: 't', codeTimeoutSeconds: 600, ...options });
  const sandbox = new Sandbox(settings);
  const notes = [];
  async function run(code, signal = new AbortController().signal, token = 't') {
    const call = { netbox, settings, meter: new RowMeter(settings.maxRowsPerCall), note: (text) => notes.push(text) };
    return JSON.parse((await sandbox.run(code, hostFor(call), callerOf(token).id, signal)) ?? 'null');
  }
  return { run, notes };
}

const refusal = new NetBoxError('refused', 'The read was refused.', {
  issues: [{ key: 'site__name', reason: 'NetBox ignores it.', fix: 'Use site: { name }.' }],
});
const refusing = { count: () => Promise.reject(refusal) };

it('gives the result of a script that reads, and passes warnings on', async () => {
  const { run, notes } = setUp({
    count: async (type, { onWarning }) => {
      onWarning('A warning.');
      return type.length;
    },
    async *iterate() {
      yield* [{ id: 1 }, { id: 2 }];
    },
  });
  const code = `const ids = new Set();
    for await (const { id } of netbox.iterate('dcim.site')) ids.add(id);
    const counts = await Promise.all([...'abcdefghij'].map((type) => netbox.count(type)));
    return { ids, counts: counts.length, big: 2n ** 64n }; // a comment on the last line`;
  expect(await run(code)).toEqual({ ids: [1, 2], counts: 10, big: '18446744073709551616' });
  expect(notes).toContain('A warning.');
});

it("has nothing of Node's, and only the client's reads", async () => {
  const code = `const names = ['process', 'fetch', 'require', 'std', 'os', 'WebAssembly', 'setTimeout'];
    const imported = await import('node:fs').then(() => true, () => false);
    return [names.filter((name) => name in globalThis), imported, typeof netbox.withToken, typeof netbox.close];`;
  expect(await setUp().run(code)).toEqual([[], false, 'undefined', 'undefined']);
});

describe('an error', () => {
  it.each([
    ['const a = 1;\nconst b = ;', /^Line 2: SyntaxError/],
    ['const a = null;\n\nreturn a.b;', /^Line 3: TypeError/],
    ["await 1;\nawait netbox.count('dcim.site');", /^Line 2: refused: .*Use site: \{ name \}/s],
    ["\nawait netbox.count('x', { filters: { id: new Set([1]) } });", /^Line 2: TypeError: id is not plain data/],
    ['function f() { f(); }\nf();', /stack overflow/],
    ['await new Promise(() => {});', /nothing can settle/],
    ['return [Promise.resolve(1)];', /await it first/],
  ])('in %j says where and why', async (code, message) => {
    await expect(setUp(refusing).run(code)).rejects.toMatchObject({
      code: 'script_failed',
      message: expect.stringMatching(message),
    });
  });

  it('of the client reaches the script with its fix', async () => {
    const code = "try { await netbox.count('x'); } catch ({ code, issues }) { return [code, issues[0].fix]; }";
    expect(await setUp(refusing).run(code)).toEqual(['refused', 'Use site: { name }.']);
  });

  it("of the server's own does not reach the script", async () => {
    const fault = new Error('Something private');
    const { run } = setUp({ count: () => Promise.reject(fault) });
    await expect(run("return netbox.count('x').catch(String);")).rejects.toBe(fault);
  });
});

it('hands the client an undefined condition, which JSON would drop', async () => {
  const count = vi.fn(async () => 0);
  await setUp({ count }).run("await netbox.count('x', { filters: { site: undefined, id: [NaN] } });");
  expect(count.mock.calls[0][1].filters).toStrictEqual({ site: undefined, id: [Number.NaN] });
});

describe('limits', () => {
  it('cannot be lifted by a script', async () => {
    const code = `return Promise.all(['limits', 'unchecked'].map((key) => netbox.count('x', { [key]: {} }).catch((e) => e.code)));`;
    expect(await setUp().run(code)).toEqual(['refused', 'refused']);
  });

  it("on a call's size hold for each read", async () => {
    const code = "await netbox.count('x', { filters: { id: new Array(10_000).fill(1) } });";
    await expect(setUp().run(code)).rejects.toThrow(/more than \d+ values/);
  });

  it('on rows hold for all the reads together', async () => {
    const { run } = setUp({ getObjects: async () => ({ results: [1, 2, 3] }) }, { maxRowsPerCall: 10 });
    await expect(run("for (;;) await netbox.getObjects('x');")).rejects.toThrow(/12 rows, and the limit is 10/);
  });

  it.each([
    ['const all = []; for (;;) all.push({ text: "x".repeat(1000) + all.length });', 'script_out_of_memory'],
    ['const all = []; for (;;) all.push(await netbox.status());', 'script_out_of_memory'],
    ['return "x".repeat(2000);', 'response_too_large'],
  ])('end %j with %s', async (code, expected) => {
    const status = async () => ({ text: 'x'.repeat(2_000_000) });
    const { run } = setUp({ status }, { codeMemoryMb: 32, maxResponseKb: 1 });
    await expect(run(code)).rejects.toMatchObject({ code: expected });
  });

  it('on time end a script that QuickJS cannot interrupt', async () => {
    const code = 'const big = new Array(1e6).fill(0); for (;;) big.indexOf(1);';
    await expect(setUp({}, { codeTimeoutSeconds: 2 }).run(code)).rejects.toMatchObject({ code: 'script_timeout' });
  });

  it('let others run beside a stuck script, whose place and reads are freed when it is cancelled', async () => {
    const reading = [];
    const count = (_type, { signal }) => new Promise(() => reading.push(signal));
    const { run } = setUp({ count, status: async () => 1 }, { codeConcurrency: 2 });
    const stop = new AbortController();
    const stuck = () =>
      run("netbox.count('x'); await netbox.status(); for (;;);", stop.signal).catch(({ name }) => name);
    const first = stuck();
    await vi.waitUntil(() => reading.length === 1, 60_000);
    expect(await run('return 1;')).toBe(1);
    const second = stuck();
    await expect(run('return 1;')).rejects.toMatchObject({ code: 'too_many_scripts' });
    stop.abort();
    expect([await first, await second, reading[0].aborted]).toEqual(['AbortError', 'AbortError', true]);
    expect(await run('return 1;')).toBe(1);
  });
});

it("leaves places for others beside one caller's stuck scripts", async () => {
  const { run } = setUp({}, { codeConcurrency: 2 });
  const stop = new AbortController();
  const stuck = run('for (;;);', stop.signal, 'greedy').catch(({ name }) => name);
  await expect(run('return 1;', undefined, 'greedy')).rejects.toThrow('and 1 for one token');
  expect(await run('return 1;', undefined, 'other')).toBe(1);
  stop.abort();
  expect(await stuck).toBe('AbortError');
});

it('offers every read of the client', () => {
  const client = createClient({ url: 'http://localhost', token: 't' });
  const left = Object.keys(client).filter((name) => !hostFor({ settings: {} }).methods.includes(name));
  expect(left.sort()).toEqual(['close', 'graphqlSchema', 'iterate', 'watch', 'withToken']);
});
