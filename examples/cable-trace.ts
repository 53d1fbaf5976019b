// Follows the cables from an interface. Usage: DEVICE_NAME INTERFACE_NAME
import { createClient, type PathNode } from 'netbox-ts';

const [device = '', name = ''] = process.argv.slice(2);
const netbox = createClient();

const { id } = await netbox.getOne('dcim.interface', { filters: { device, name }, fields: ['id'] });
const trace = await netbox.getRelated('dcim.interface', id, 'trace');

const show = (nodes: PathNode[]): string =>
  nodes.map((node) => [node.device?.display, node.name ?? node.display].filter(Boolean).join(' ')).join(' + ') ||
  'nothing';
for (const { near, cable, far } of trace.results)
  console.log(`${show(near)} --${cable ? `#${cable.id}` : ''}-- ${show(far)}`);
console.log(trace.reachable ? 'The path is complete.' : 'The path reaches no endpoint.');
