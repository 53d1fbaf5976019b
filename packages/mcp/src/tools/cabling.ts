import { linkText } from '@netbox-ts/shared/links';
import { refuse } from '@netbox-ts/shared/refuse';
import { typeNamed } from '@netbox-ts/shared/type-names';
import { NetBoxError, type Product } from 'netbox-ts/live';
import { object, text } from './arguments.js';
import { defineTool, type Tool, type ToolCall } from './tool.js';

type Filters = Record<string, unknown>;

export function cabling(product: Product): Tool {
  return defineTool(product, {
    name: 'cabling',
    description:
      'The links of the matching devices, end to end. With impact_of: what loses power or links if the matches fail.',
    arguments: {
      filters: object(),
      kind: text('data (default), power or console'),
      view: text('"cables": cable by cable'),
      impact_of: text('device, powerpanel, powerfeed, circuit or cable'),
    },
    whenTooLarge: 'Add filters.',
    run({ filters, impact_of, ...shape }, call) {
      if (impact_of === undefined) return links({ devices: filters, ...shape }, call);
      const [stray] = Object.entries(shape).find(([, value]) => value !== undefined) ?? [];
      if (stray) refuse(stray, 'An impact has the links of every kind, end to end.', 'Leave it out.');
      return impact(typeNamed(impact_of, call.netbox, product), filters, call);
    },
  });
}

async function links(options: object, call: ToolCall): Promise<unknown> {
  const {
    nodes,
    links: found,
    warnings,
  } = await call.netbox.topology({ ...options, ...call.meter.watch(), signal: call.signal });
  return {
    count: found.length,
    ...call.warningsOf({ warnings }),
    nodes: nodes.map(({ type, id, name, matches, site, rack, role }) => ({
      id,
      name,
      type,
      site: site?.name,
      rack: rack?.name,
      role: role?.name,
      ...(!matches && { neighbour: true }),
    })),
    links: found.map(linkText),
  };
}

async function impact(type: string, filters: Filters | undefined, call: ToolCall): Promise<unknown> {
  const { netbox, meter, signal, note } = call;
  if (Object.keys(filters ?? {}).length === 0)
    refuse('filters', 'They say what fails.', 'Give some, such as {"id":1}.');
  const rows = await netbox.getAll(type, { filters, fields: ['id'], ...meter.watch(), onWarning: note, signal });
  // An empty answer would read as "nothing depends on it".
  if (rows.length === 0) throw new NetBoxError('not_found', `No ${type} that this token can see matches.`);
  const answer = await netbox.impact(
    type,
    rows.map(({ id }) => id as number),
    { ...meter.watch(), signal },
  );
  return {
    ...call.warningsOf(answer),
    failing: answer.subjects.map(({ name }) => name),
    devices: answer.devices.map(({ id, name, power, isDown, linksLost, cause }) => ({
      id,
      name,
      power,
      down: isDown,
      links_lost: linksLost,
      by: cause.by,
    })),
    virtual_machines: answer.virtualMachines,
    links: answer.links.map((link) => `${link.kind} ${linkText(link)}`),
    rests_on: answer.restsOn,
  };
}
