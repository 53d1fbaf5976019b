// Keeps a snapshot and a typed client for each NetBox version that you run. It reads NETBOX_URL and NETBOX_TOKEN,
// and writes below the folder that it is given.
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from 'netbox-ts';
import { diff, generate, pull } from 'netbox-ts/codegen';

const root = process.argv[2] ?? (await mkdtemp(join(tmpdir(), 'netbox-types-')));

const netbox = createClient();
const { version } = await netbox.status();
await netbox.close();

const snapshot = join(root, version, 'snapshot');
const { warnings } = await pull({ out: snapshot });
for (const warning of warnings) console.warn(warning);

const out = join(root, version, 'client');
const { objectTypes } = await generate({ from: snapshot, out });
console.log(`${out}: ${objectTypes.length} object types`);

// Filters that code written for NetBox 4.3 may use, and that this server would drop without a word.
const { ignoredFilters } = await diff('4.3', snapshot);
for (const [type, keys] of Object.entries(ignoredFilters)) console.log(`${type} no longer has ${keys.join(', ')}`);
