import { getEventListeners } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createClient } from 'netbox-ts';
import { expect, onTestFinished, test } from 'vitest';
import { after, answer, silence, stalledBody } from './faults.js';
import { failureOf, proxied } from './harness.js';

const PATIENT = { timeout: 20_000 };
const reason = new Error('No longer needed');
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

test('a signal that has aborted sends nothing', async () => {
  const { proxy, transport } = await proxied();
  await expect(transport.get('status', [], { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
  expect(proxy.requests).toEqual([]);
});

test.each([
  ['before the headers', silence],
  ['within the body', stalledBody],
  ['between attempts', answer(503, { 'retry-after': '10' })],
])("an abort %s throws the caller's reason and frees the connection", async (_, fault) => {
  const { proxy, transport } = await proxied();
  const controller = new AbortController();
  proxy.inject(async (response, forward) => {
    await fault(response, forward);
    setTimeout(() => controller.abort(reason), 50);
  });
  await expect(transport.get('status', [], controller)).rejects.toBe(reason);
  await expect.poll(() => proxy.open, PATIENT).toBe(0);
  expect(proxy.requests).toHaveLength(1);
});

test('a request that waits its turn can be aborted, and is then never sent', async () => {
  const { proxy, transport } = await proxied({ concurrency: 1 });
  const [first, second] = [new AbortController(), new AbortController()];
  proxy.inject(silence);
  const blocking = transport.get('first', [], first);
  await expect.poll(() => proxy.open, PATIENT).toBe(1);
  const waiting = transport.get('second', [], second);
  await pause(20);
  second.abort(reason);
  await expect(waiting).rejects.toBe(reason);
  first.abort(reason);
  await expect(blocking).rejects.toBe(reason);
  await transport.get('third');
  expect(proxy.requests.map(({ url }) => url.pathname)).toEqual(['/api/first/', '/api/third/']);
});

test('an AbortSignal.timeout that the caller does not keep still fires after a garbage collection', async () => {
  const { proxy, transport } = await proxied({ timeout: 20_000 });
  proxy.inject(silence);
  setFlagsFromString('--expose-gc');
  const collector = setInterval(runInNewContext('gc'), 100);
  onTestFinished(() => clearInterval(collector));
  await expect(transport.get('status', [], { signal: AbortSignal.timeout(600) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
});

test('concurrency is bounded, and requests that share a signal leave no listener on it', async () => {
  const { proxy, transport } = await proxied({ concurrency: 3 });
  const { signal } = new AbortController();
  proxy.choose = () =>
    after(async () => {
      while (proxy.mostOpen < 3) await pause(5);
      await pause(10);
    });
  await Promise.all(Array.from({ length: 20 }, () => transport.get('status', [], { signal })));
  expect(proxy.mostOpen).toBe(3);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('no method leaves a listener on a signal that outlives it, however it ends', async () => {
  const fetch = async (url) =>
    Response.json(
      url.endsWith('/graphql/')
        ? { data: { site_list: [] } }
        : { count: 2, next: null, results: [{ id: 1 }, { id: 2 }] },
    );
  const netbox = createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', fetch });
  const { signal } = new AbortController();
  await Promise.all(Array.from({ length: 20 }, () => netbox.getAll('dcim.site', { signal })));
  await expect(netbox.getOne('dcim.site', { signal })).rejects.toMatchObject({ code: 'multiple_results' });
  for await (const _ of netbox.iterate('dcim.site', { signal })) break;
  await netbox.graphql('{ site_list { id } }', {}, { signal });
  for await (const _ of netbox.iterateGraphql('{ site_list { id } }', {}, { signal })) break;
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('an abort between two rows of a page ends the loop', async () => {
  const fetch = async () => Response.json({ count: 2, next: null, results: [{ id: 1 }, { id: 2 }] });
  const netbox = createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', fetch });
  const controller = new AbortController();
  const rows = netbox.iterate('dcim.site', { signal: controller.signal });
  await rows.next();
  controller.abort(reason);
  await expect(rows.next()).rejects.toBe(reason);
});

test('a controller in place of its signal is refused', async () => {
  const { transport } = await proxied();
  const error = await failureOf(transport.get('status', [], { signal: new AbortController() }));
  expect(error).toMatchObject({ code: 'refused', message: expect.stringContaining('AbortSignal') });
});
