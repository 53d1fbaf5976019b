import { setTimeout } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { callerOf } from './caller.js';
import { createClients } from './clients.js';

const [a, b, c] = ['a', 'b', 'c'].map(callerOf);
const rootOf = (schema) => ({ withToken: (token) => ({ schema, token }), close: vi.fn(async () => {}) });
const clientsOf = (connect, settings) =>
  createClients(
    connect,
    { clientCacheSize: 2, clientTtlSeconds: 60, schemaTtlSeconds: 60, timeoutSeconds: 60, ...settings },
    () => {},
  );
const itself = async (client) => client;

function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve) => Object.assign(parts, { resolve }));
  return parts;
}

it('loads the schema once, and gives each caller a client with their own token', async () => {
  const connect = vi.fn(async () => rootOf(1));
  const clients = clientsOf(connect);
  const used = await Promise.all([a, b, a].map((caller) => clients.use(caller, itself)));
  expect(used.map(({ token }) => token)).toEqual(['a', 'b', 'a']);
  expect(used[2]).toBe(used[0]);
  expect(connect).toHaveBeenCalledTimes(1);
});

it('drops the least recently used client, and an old one', async () => {
  const clients = clientsOf(async () => rootOf(1));
  const [ofA, ofB] = [await clients.use(a, itself), await clients.use(b, itself)];
  await clients.use(a, itself);
  await clients.use(c, itself);
  expect(await clients.use(a, itself)).toBe(ofA);
  expect(await clients.use(b, itself)).not.toBe(ofB);

  const brief = clientsOf(async () => rootOf(1), { clientTtlSeconds: 0.001 });
  const first = await brief.use(a, itself);
  await setTimeout(20);
  expect(await brief.use(a, itself)).not.toBe(first);
});

it("never gives a caller the failure of another's token, nor keeps a failure", async () => {
  const clients = clientsOf(async (token) => (token === 'c' ? rootOf(1) : Promise.reject(new Error(token))));
  const used = await Promise.allSettled([a, b, c, a].map((caller) => clients.use(caller, itself)));
  expect(used.map(({ reason, value }) => reason?.message ?? value.token)).toEqual(['a', 'b', 'c', 'a']);
  expect(used[2].status).toBe('fulfilled');
});

it('serves the old schema during a refresh, and closes it after its last use', async () => {
  const [old, refresh, work] = [rootOf(1), deferred(), deferred()];
  const connect = vi.fn().mockResolvedValueOnce(old).mockReturnValue(refresh.promise);
  const clients = clientsOf(connect, { schemaTtlSeconds: 0.05 });
  const slow = clients.use(a, () => work.promise);
  await setTimeout(80);
  expect(await clients.use(b, itself)).toEqual({ schema: 1, token: 'b' });
  expect(await clients.use(b, itself)).toEqual({ schema: 1, token: 'b' });
  expect(connect).toHaveBeenCalledTimes(2);
  refresh.resolve(rootOf(2));
  await setTimeout();
  expect(await clients.use(b, itself)).toEqual({ schema: 2, token: 'b' });
  expect(old.close).not.toHaveBeenCalled();
  work.resolve();
  await slow;
  expect(old.close).toHaveBeenCalledTimes(1);
});

it('keeps the old schema when a refresh fails', async () => {
  const connect = vi.fn().mockResolvedValueOnce(rootOf(1)).mockRejectedValue(new Error('down'));
  const clients = clientsOf(connect, { schemaTtlSeconds: 0.001 });
  for (let round = 0; round < 3; round++) {
    expect((await clients.use(a, itself)).schema).toBe(1);
    await setTimeout(10);
  }
  expect(connect.mock.calls.length).toBeGreaterThan(2);
});

it('lets a caller go at their time limit, and serves the next one from the load that went on', async () => {
  const load = deferred();
  const connect = vi.fn(() => load.promise);
  const clients = clientsOf(connect, { timeoutSeconds: 0.01 });
  await expect(clients.use(a, itself)).rejects.toMatchObject({ code: 'timeout' });
  load.resolve(rootOf(1));
  await setTimeout();
  expect(await clients.use(b, itself)).toEqual({ schema: 1, token: 'b' });
  expect(connect).toHaveBeenCalledTimes(1);
});
