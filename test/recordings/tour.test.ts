import { expect, test, vi } from 'vitest';
import { openRecording } from './recorder.js';
import { RECORDED } from './recording.js';

test('the tour reads with all five methods, and shows each refusal with its fix', async () => {
  const recording = await openRecording('tour');
  vi.stubGlobal('fetch', recording.fetch);
  vi.stubEnv('NETBOX_URL', RECORDED.url);
  vi.stubEnv('NETBOX_TOKEN', RECORDED.token);
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await import('../../examples/tour.js');
  recording.close();

  const output = log.mock.calls.join('\n');
  expect(output.match(/^ {2}\[\w+\]/gm).map((code) => code.trim())).toEqual([
    '[bad_request]',
    '[refused]',
    '[refused]',
    '[refused]',
  ]);
  for (const words of [
    'alpha-rtr1',
    '"user_name"',
    '"dcim.site":1',
    "site: 'alpha-site'",
    'site_list',
    'id: [1, 2]',
    'parent',
    "'null'",
  ]) {
    expect(output).toContain(words);
  }
});
