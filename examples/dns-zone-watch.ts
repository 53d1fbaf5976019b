// Keeps the A and AAAA records of one zone current in a file, for a name server to include. Usage: ZONE FILE [--once]
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createClient } from 'netbox-ts';

const [name = 'example.com', file = 'records.zone', once] = process.argv.slice(2);
const zone = name.toLowerCase();
const stateFile = `${file}.state.json`;

const watch = await createClient().watch('ipam.ipaddress', {
  filters: { OR: [{ dns_name: zone }, { dns_name__iew: `.${zone}` }], NOT: { status: 'deprecated' } },
  fields: ['address', 'family', 'dns_name'],
  state: existsSync(stateFile) ? JSON.parse(readFileSync(stateFile, 'utf8')) : undefined,
});

/** A reader never sees half a file. */
function replace(path: string, text: string): void {
  writeFileSync(`${path}.new`, text);
  renameSync(`${path}.new`, path);
}

function publish(): void {
  const records = watch.rows.map(
    ({ dns_name, family, address }) =>
      `${dns_name}.\tIN\t${family.value === 4 ? 'A' : 'AAAA'}\t${address.split('/')[0]}\n`,
  );
  replace(file, records.join(''));
  replace(stateFile, JSON.stringify(watch.state()));
  console.log(`${file} has ${records.length} records.`);
}

await watch.refresh();
publish();
if (!once) for await (const _ of watch.poll({ every: 30_000 })) publish();
