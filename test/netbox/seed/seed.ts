import { call, readStatus, type Server } from '../api.js';
import { seedAutomation } from './data/automation.js';
import { seedCables } from './data/cables.js';
import { seedCircuits } from './data/circuits.js';
import { seedComponents } from './data/components.js';
import { seedConfigContexts } from './data/config-contexts.js';
import { seedContacts } from './data/contacts.js';
import { seedCooling } from './data/cooling.js';
import { seedCustomFields } from './data/custom-fields.js';
import { seedDataSources, seedSyncResults } from './data/data-sources.js';
import { seedDeviceTypes } from './data/device-types.js';
import { seedDevices } from './data/devices.js';
import { seedFoundations } from './data/foundations.js';
import { seedHistory } from './data/history.js';
import { seedImages } from './data/images.js';
import { seedInterfaces } from './data/interfaces.js';
import { seedAddresses } from './data/ip-addresses.js';
import { seedNumbering } from './data/numbering.js';
import { seedPersonalItems } from './data/personal-items.js';
import { seedPrefixes } from './data/prefixes.js';
import { seedRacks } from './data/racks.js';
import { SCRIPT_UPLOAD, seedScripts } from './data/scripts.js';
import { seedServices } from './data/services.js';
import { seedSites } from './data/sites.js';
import { seedTemplates } from './data/templates.js';
import { seedUsers } from './data/users.js';
import { seedClusters, seedVirtualMachines } from './data/virtualization.js';
import { seedVlans } from './data/vlans.js';
import { seedVpn } from './data/vpn.js';
import { seedWirelessLans, seedWirelessLinks } from './data/wireless.js';
import { creatableEndpoints, type OpenApiDocument } from './endpoints.js';
import { seedFingerprint } from './fingerprint.js';
import { jobsFinished } from './jobs.js';
import { type Marker, writeMarker } from './marker.js';
import { Seeder } from './seeder.js';

/** Each step refers only to rows of earlier ones. */
const STEPS: ((seed: Seeder, operator: Server) => Promise<void>)[] = [
  seedFoundations,
  seedNumbering,
  seedSites,
  seedRacks,
  seedDeviceTypes,
  seedClusters,
  seedDevices,
  seedVlans,
  seedPrefixes,
  seedWirelessLans,
  seedInterfaces,
  seedComponents,
  seedCooling,
  // After the devices and modules, which would each get a copy of every template.
  seedTemplates,
  seedVirtualMachines,
  seedAddresses,
  seedServices,
  seedCircuits,
  seedCables,
  seedWirelessLinks,
  seedVpn,
  seedContacts,
  seedCustomFields,
  seedConfigContexts,
  seedImages,
  seedPersonalItems,
  seedAutomation,
  seedHistory,
];

/**
 * Fills an empty NetBox, 4.3 or later, through its REST API. The token must be a superuser's.
 * `startWorker` is called late: from 4.7, a running worker turns every write into a job.
 */
export async function seedNetBox(server: Server, startWorker?: () => Promise<void>): Promise<Marker> {
  const document = await call<OpenApiDocument>(server, 'GET', 'api/schema/?format=json');
  const seed = new Seeder(server, creatableEndpoints(document));

  const { operatorToken, restrictedToken } = await seedUsers(seed);
  const operator = { url: server.url, token: operatorToken };
  for (const step of STEPS) await step(seed, operator);

  await startWorker?.();
  await seedDataSources(seed, operator);
  if ((await readStatus(server)).workers > 0) {
    await seedSyncResults(seed);
    if (Object.keys(document.paths).some((path) => path.endsWith(SCRIPT_UPLOAD))) await seedScripts(server);
    await jobsFinished(server);
  }

  const marker = { fingerprint: await seedFingerprint(), restrictedToken };
  await writeMarker(server, marker);
  return marker;
}
