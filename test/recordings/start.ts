// `npm start`: the tour, on NETBOX_URL if that is set, and else on recordings.
import { NetBoxError } from 'netbox-ts';
import { readEnvironment } from '../../packages/cli/src/environment.js';
import { RECORDED, RECORDED_VERSION, replay } from './recording.js';

try {
  Object.assign(process.env, readEnvironment());
  if (process.env.NETBOX_URL) {
    console.log('Reading the NetBox in NETBOX_URL.');
  } else {
    console.log(`NETBOX_URL is not set, so these answers were recorded from a real NetBox ${RECORDED_VERSION}.`);
    Object.assign(process.env, { NETBOX_URL: RECORDED.url, NETBOX_TOKEN: RECORDED.token });
    globalThis.fetch = replay('tour');
  }
  await import('../../examples/tour.js');
} catch (error) {
  if (!(error instanceof NetBoxError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
