import { call, type Server, send } from './api.js';
import { seedFingerprint } from './seed/fingerprint.js';
import { type Marker, readMarker } from './seed/marker.js';
import { seedNetBox } from './seed/seed.js';

const DATA_APPS = [
  'circuits',
  'core',
  'dcim',
  'extras',
  'ipam',
  'tenancy',
  'users',
  'virtualization',
  'vpn',
  'wireless',
];

/** Lists that a new NetBox fills by itself, or that hold the administrator and the token. */
const BUILT_IN =
  /^(core\/(background-.*|jobs|object-types)|extras\/object-types|dcim\/module-type-profiles|users\/tokens)$/;

/** Seeds an empty NetBox, accepts one that is already seeded, and refuses any other before writing to it. */
export async function adoptNetBox(server: Server, log: (message: string) => void): Promise<Marker> {
  const marker = await readMarker(server);
  if (marker) {
    if (marker.fingerprint !== (await seedFingerprint())) {
      log(`${server.url} holds another revision of the seed. If tests fail, start from an empty NetBox.`);
    }
    return marker;
  }
  const occupied = await firstOccupiedList(server);
  if (occupied) {
    throw new Error(
      `${server.url} has rows in ${occupied}, but no finished seed. The live tests write, so they need an empty, disposable NetBox.`,
    );
  }
  log(`Seeding ${server.url}`);
  return seedNetBox(server);
}

/** The first list, such as `dcim/sites`, with a row that a new NetBox would not have. */
export async function firstOccupiedList(server: Server): Promise<string | undefined> {
  for (const app of DATA_APPS) {
    for (const name of Object.keys(await call<object>(server, 'GET', `api/${app}/`))) {
      const list = `${app}/${name}`;
      if (BUILT_IN.test(list)) continue;
      const { status, body } = await send<{ count?: number }>(server, `api/${list}/?limit=1&brief=1`);
      // A list that cannot be seen is not known to be empty.
      if (status === 401 || status === 403) throw new Error(`The token may not read ${list}. Use a superuser's token.`);
      if (status >= 500) throw new Error(`${server.url} answered ${status} for ${list}.`);
      if ((body.count ?? 0) > (list === 'users/users' ? 1 : 0)) return list;
    }
  }
  return undefined;
}
