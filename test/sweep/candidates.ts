import type { FilterKind, FilterRule, TypeModel } from '@netbox-ts/catalog';
import type { Held, Value } from './oracle.js';
import type { Row, World } from './world.js';

/** Values that no row of the data set holds. */
export const ABSENT: Partial<Record<FilterKind, Value>> = {
  text: 'no-such-text',
  integer: 31_999,
  decimal: 31_999,
  date: '2999-01-01',
  datetime: '2999-01-01T00:00:00Z',
  uuid: '00000000-0000-4000-8000-000000000000',
  network: '240.0.0.0/30',
  prefix: '240.0.0.0/30',
  addressOrNetwork: '240.0.0.1',
  address: '240.0.0.1',
  mac: 'FE:FF:FF:FF:FF:FE',
  wwn: 'FE:FF:FF:FF:FF:FF:FF:FE',
};

/** Where to find likely values for a filter whose field is not on the row. */
const SOURCES: [test: (rule: FilterRule) => boolean, label: string, field: string][] = [
  [({ kind }) => kind === 'network' || kind === 'addressOrNetwork', 'ipam.prefix', 'prefix'],
  [({ kind }) => kind === 'mac', 'dcim.macaddress', 'mac_address'],
  [({ base }) => base.endsWith('vid'), 'ipam.vlan', 'vid'],
];

/** Values for a filter without its lookup, likeliest first. */
export async function baseCandidates(
  world: World,
  type: TypeModel,
  rule: FilterRule,
  held: Held | undefined,
): Promise<Value[]> {
  if (rule.kind === 'boolean') return [true, false];
  const column = async (label: string, field: string): Promise<unknown[]> =>
    (await world.rows(label)).map((row) => row[field]);
  const source = SOURCES.find(([test]) => test(rule));
  const rows = await world.rows(type.label);
  const values: unknown[] = [
    ...[...(held?.values() ?? [])].flat(),
    ...(rule.target ? await column(rule.target.type, rule.target.by) : []),
    ...(rule.choices ?? []),
    ...(rule.base === 'object_repr' ? rows.map((row) => (row.changed_object as Row | null)?.display) : []),
    ...(rule.base === 'choice' ? rows.map((row) => (row.extra_choices as string[][] | null)?.[0]?.[0]) : []),
    ...(source ? await column(source[1], source[2]) : []),
    ...(rule.kind.startsWith('contentType') ? ['dcim.site', 'dcim.device', 'dcim.interface', 'ipam.prefix'] : []),
    ...(rule.kind === 'uuid' ? await requestIds(world, type.label, rule.key) : []),
    ...(rule.base === 'q'
      ? rows.flatMap((row) => [row.name, row.description, row.display, row.model, row.user_name])
      : []),
    ...(!held && !rule.target && /^(integer|id)$/.test(rule.kind)
      ? [1, 2, 3, 4, ...(rule.kind === 'integer' ? [24, 0] : [])]
      : []),
  ];
  return [
    ...new Set(values.filter((value): value is Value => value !== '' && ['string', 'number'].includes(typeof value))),
  ];
}

async function requestIds(world: World, label: string, key: string): Promise<unknown[]> {
  if (!key.endsWith('_by_request')) return [];
  const filters = { action: key.startsWith('updated') ? 'update' : 'create' };
  const { results } = await world.client.changelogs({ objectType: label, filters, fields: ['request_id'], limit: 1 });
  return [results[0]?.request_id];
}

/** Values for a lookup, made from values for its base. */
export function lookupCandidates(rule: FilterRule, values: readonly Value[]): Value[] {
  if (rule.lookup === 'empty') return [true, false];
  if (rule.kind === 'choice' || rule.kind === 'mac' || rule.kind === 'macPart' || rule.kind === 'wwn')
    return [...values];
  const cut: Record<string, (text: string) => string> = {
    ie: (text) => text.toUpperCase(),
    ic: (text) => text.slice(1, -1).toUpperCase(),
    isw: (text) => text.slice(0, -1).toUpperCase(),
    iew: (text) => text.slice(1).toUpperCase(),
    regex: (text) => `^${text.replace(/\W/g, '.').replace(/^[\dA-F.]{17,23}$/, (mac) => mac.toLowerCase())}$`,
    iregex: (text) => `^${text.replace(/\W/g, '.').toUpperCase()}$`,
  };
  const change = cut[rule.lookup.replace(/^n/, '')];
  return change ? values.map((value) => change(String(value)).trim() || value) : [...values];
}
