import { orIfForbidden } from '../../../base/forbidden.js';
import type { Id, Row } from '../../../base/records.js';
import type { Link, LinkEnd, Named, TopologyNode } from '../../../methods/types/cabling.js';
import {
  type Cable,
  DEVICE,
  distinct,
  idIn,
  kindOf,
  PANEL,
  type Port,
  passesOn,
  positionsOf,
  REAR,
  type Ref,
  TERMINATION,
} from './parts.js';
import type { Plant } from './plant.js';
import { type Path, statusOf } from './trace.js';

/* Turns the parts of a plant into the public forms, with their names. */

export async function named(plant: Plant, { type, id }: Ref): Promise<Named<Id>> {
  const { name, display, cid, label } = await plant.row({ type, id });
  return { type, id, name: String(name || display || cid || label || `#${id}`) };
}

export async function nodeOf(plant: Plant, ref: Ref, matches: boolean): Promise<TopologyNode<Id>> {
  const row = await plant.row(ref);
  const { fields } = plant.model.type(ref.type) ?? {};
  // A row may nest the name already, which needs no right to view the far type.
  async function far(field: string, needsRow = false): Promise<{ id: Id; name: string; color: unknown } | null> {
    const id = ref.type === DEVICE || ref.type === PANEL ? idIn(row[field]) : undefined;
    if (id === undefined) return null;
    const nested = row[field] as Row;
    const type = fields?.get(field)?.target as string;
    const own = nested.name && !needsRow ? undefined : await orIfForbidden(plant.find({ type, id }), undefined);
    return { id, name: String(nested.name ?? own?.name ?? `#${id}`), color: own?.color };
  }
  const [own, site, rack, role] = await Promise.all([
    named(plant, ref),
    far('site' in row ? 'site' : 'location'),
    far('rack'),
    far('role', true),
  ]);
  return {
    ...own,
    matches,
    site: site && { id: site.id, name: site.name },
    rack: rack && { id: rack.id, name: rack.name },
    role: role && { ...role, color: /^[\da-f]{6}$/i.test(String(role.color)) ? String(role.color) : null },
  };
}

export async function linkOf(plant: Plant, path: Path): Promise<Link<Id>> {
  const { origins, last, end, cables, passed, wireless } = path;
  const endsOf = (ports: readonly Port[]): Promise<LinkEnd<Id>[]> =>
    Promise.all(ports.map((port) => endOf(plant, port)));
  const [a, far, via] = await Promise.all([
    endsOf(origins),
    endsOf(last),
    Promise.all(distinct(passed.map(({ owner }) => owner)).map((owner) => named(plant, owner))),
  ]);
  const shared = [...origins, ...passed, ...last].filter((port) => port.type === REAR && positionsOf(port) > 1);
  const joinsShared = ({ plugs }: Cable): boolean =>
    plugs.some((plug) => shared.some(({ type, id }) => plug.type === type && plug.id === id));
  return {
    kind: kindOf([...origins, ...last].find((port) => !passesOn(port)) ?? (origins[0] as Port)),
    a,
    b: end === 'complete' ? far : [],
    end,
    stopsAt: end === 'complete' ? [] : far,
    cables: cables.map(({ id }) => id),
    wirelessLink: wireless?.id ?? null,
    via,
    status: statusOf(path),
    isBreakout: cables.some(isBreakout),
    isTrunk: cables.some((cable) => !isBreakout(cable) && (joinsShared(cable) || (cable.lanes?.length ?? 0) > 1)),
  };
}

async function endOf(plant: Plant, { type, id, row, owner }: Port): Promise<LinkEnd<Id>> {
  const node = await named(plant, owner);
  return {
    type,
    id,
    name: String(type === TERMINATION ? ((row.term_side as Row).value ?? row.term_side) : (row.name ?? node.name)),
    node,
  };
}

function isBreakout({ lanes, plugs }: Cable): boolean {
  const [a, b] = (['a', 'b'] as const).map((side) =>
    lanes ? new Set(lanes.map((lane) => lane[side][0])).size : plugs.filter((plug) => plug.side === side).length,
  );
  return a !== b && a !== 0 && b !== 0;
}
