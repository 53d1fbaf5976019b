import { adoptNetBox } from '../netbox/adopt.js';
import { readStatus } from '../netbox/api.js';
import { chosenServer, readDotenv } from '../netbox/target.js';
import { keyOf, RECORDED, RECORDED_VERSION, type Recording, replay, save } from './recording.js';

/** Replays, or under `npm run record` passes each request to the test NetBox and keeps its answer. */
export async function openRecording(name: string): Promise<{ fetch: typeof fetch; close(): void }> {
  if (process.env.npm_lifecycle_event !== 'record') return { fetch: replay(name), close: () => {} };
  const server = chosenServer(process.env, readDotenv());
  if (!server || (await readStatus(server)).version !== RECORDED_VERSION) {
    throw new Error(`Name an empty, disposable NetBox ${RECORDED_VERSION} in NETBOX_TEST_URL and NETBOX_TEST_TOKEN.`);
  }
  const { restrictedToken } = await adoptNetBox(server, console.error);
  const send = globalThis.fetch;
  const recording: Recording = {};
  return {
    async fetch(input, init) {
      const key = keyOf(input, init);
      const headers = new Headers(init?.headers);
      headers.set('authorization', `Token ${key.startsWith(RECORDED.token) ? server.token : restrictedToken}`);
      const response = await send(String(input).replace(RECORDED.url, server.url), { ...init, headers });
      const body = JSON.parse((await response.text()).replaceAll(server.url, RECORDED.url));
      recording[key] = { status: response.status, body };
      return Response.json(body, { status: response.status });
    },
    close: () => save(name, recording),
  };
}
