// Compares LLDP neighbours with NetBox's cabling, through any patch panels. Usage: FILE
// The file has what NAPALM's get_lldp_neighbors gives for each device: { "sw1": { "eth0": [{ "hostname", "port" }] } }.
import { readFileSync } from 'node:fs';
import { createClient, type LinkEnd } from 'netbox-ts';

type Neighbours = Record<string, Record<string, { hostname: string; port: string }[]>>;

const heard: Neighbours = JSON.parse(new TextDecoder().decode(readFileSync(process.argv[2] ?? 'lldp.json')));
const { nodes, links } = await createClient().topology({ devices: { name: Object.keys(heard) } });

const nameOf = ({ node, name }: LinkEnd): string => `${node.name} ${name}`;
const planned = new Map<string, { device: string; far: string[] }>();
for (const { a, b } of links.filter(({ status, wirelessLink }) => status === 'connected' && wirelessLink === null)) {
  for (const [near = [], far = []] of [
    [a, b],
    [b, a],
  ]) {
    const ports = far.filter(({ type }) => type === 'dcim.interface').map(nameOf);
    for (const end of ports.length > 0 ? near : []) planned.set(nameOf(end), { device: end.node.name, far: ports });
  }
}

const faults: string[] = [];
for (const [device, ports] of Object.entries(heard)) {
  if (!nodes.some(({ name }) => name === device)) faults.push(`${device}: not in NetBox`);
  for (const [port, neighbours] of Object.entries(ports)) {
    const own = `${device} ${port}`;
    const expected = planned.get(own)?.far ?? [];
    // LLDP often gives a name with its domain.
    const strays = neighbours.filter(
      ({ hostname, port: far }) =>
        ![hostname, hostname.split('.')[0]].some((name) => expected.includes(`${name} ${far}`)),
    );
    for (const { hostname, port: far } of strays)
      faults.push(`${own}: hears ${hostname} ${far}, NetBox has ${expected.join(', ') || 'nothing'}`);
    if (neighbours.length > 0) planned.delete(own);
  }
}
for (const [own, { device, far }] of planned)
  if (Object.hasOwn(heard, device)) faults.push(`${own}: hears nothing, NetBox has ${far.join(', ')}`);

console.log(faults.join('\n') || 'LLDP agrees with NetBox.');
process.exitCode = faults.length > 0 ? 1 : 0;
