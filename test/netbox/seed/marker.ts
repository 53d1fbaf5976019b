import { call, type Server } from '../api.js';

/** Written last, so it proves that the seed is complete. */
export interface Marker {
  fingerprint: string;
  /** NetBox shows a token only once, and a later test run needs it too. */
  restrictedToken: string;
}

// The administrator's preferences are in no list of objects, so no test or recording meets them.
const PREFERENCES = 'api/users/config/';

export async function readMarker(server: Server): Promise<Marker | undefined> {
  return (await call<{ netbox_ts_seed?: Marker }>(server, 'GET', PREFERENCES)).netbox_ts_seed;
}

export async function writeMarker(server: Server, marker: Marker): Promise<void> {
  await call(server, 'PATCH', PREFERENCES, { netbox_ts_seed: marker });
}
