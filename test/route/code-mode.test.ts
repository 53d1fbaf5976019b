import { createClient } from 'netbox-ts/v4.3';
import { expect, test } from 'vitest';
import { RowMeter } from '../../packages/mcp/src/row-meter.js';
import { hostFor } from '../../packages/mcp/src/sandbox/host.js';
import { Sandbox } from '../../packages/mcp/src/sandbox/sandbox.js';
import { settingsOf } from '../../packages/mcp/src/settings/settings.js';
import { FakeNetBox } from './fake-netbox.js';

const ROWS = 100_000;

function setUp(options = {}, route = 'auto') {
  const server = new FakeNetBox(
    false,
    Array.from({ length: ROWS }, (_, at) => at + 1),
  );
  const { url, fetch } = server;
  const netbox = createClient({ url, fetch, token: 'made-up', schema: 'bundled', timeout: 600_000, route });
  const settings = settingsOf({ url, token: 't', codeTimeoutSeconds: 600, ...options });
  const call = { netbox, settings, meter: new RowMeter(settings.maxRowsPerCall), note() {} };
  const code = "return (await netbox.getAll('dcim.interface', { fields: ['id', 'name'] })).length;";
  const run = () => new Sandbox(settings).run(code, hostFor(call), 'caller', new AbortController().signal);
  return { server, netbox, run };
}

test("a script's getAll makes the client's requests, and one for a sample", async () => {
  const [own, script] = [setUp(), setUp()];
  await own.netbox.getAll('dcim.interface', { fields: ['id', 'name'] });
  expect(await script.run()).toBe(String(ROWS));
  expect(script.server.graphqlRequests).toBe(own.server.graphqlRequests);
  expect(script.server.requests.length).toBe(own.server.requests.length + 1);
  // REST would take one for each thousand rows.
  expect(script.server.requests.length).toBeLessThan(ROWS / 1000 / 2);
});

test('it is refused at its first page if it has too many rows', async () => {
  const { server, run } = setUp({ maxRowsPerCall: ROWS - 1 });
  await expect(run()).rejects.toThrow(`the limit is ${ROWS - 1}`);
  expect(server.graphqlRequests).toBe(0);
});

test('it is stopped on the way if its rows cannot fit in the memory', async () => {
  const { server, run } = setUp({ codeMemoryMb: 32 }, 'rest');
  for (const port of server.ports) port.name = 'x'.repeat(2000);
  await expect(run()).rejects.toThrow('response_too_large');
  expect(server.requests.length).toBeLessThan(ROWS / 1000 / 3);
});
