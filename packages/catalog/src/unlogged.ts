import type { TypeModel } from './model.js';
import { relationsOf } from './relations/graph.js';
import { inRange } from './version.js';

/* What NetBox's change log does not tell: the rows that it never records, and the values that change with other rows. */

const NEVER_LOGGED = /^(users\.|core\.(?!datasource)|extras\.(script|bookmark|notification$|subscription|taggeditem))/;

/** These can be written, but are only shortcuts to other rows. */
const WRITTEN_ELSEWHERE = /interface\.mac_address$|\.(termination_[az]|installed_module|parent_device)$/;

/** The columns that NetBox rewrites when a row of another type is saved, by `label.field`. */
const REWRITTEN_BY: readonly [RegExp, readonly string[]][] = [
  [/^dcim\.\w+\.site$/, ['dcim.location']],
  [/^dcim\.device\.(site|location)$/, ['dcim.location', 'dcim.rack']],
  [/^virtualization\.virtualmachine\.site$/, ['virtualization.cluster', 'dcim.location']],
  [/^virtualization\.virtualmachine\.disk$/, ['virtualization.virtualdisk']],
  [/^dcim\.module(bay)?\./, ['dcim.module']],
];

/** The types whose `display` is made of other rows in a way that is not followed here. */
const NAMED_BY_OTHERS =
  /(termination|assignment)$|^(dcim\.(module|rackreservation)|ipam\.(fhrpgroup|vlantranslationrule)|extras\.(journalentry|imageattachment))$/;

/** A device without a name is called after its chassis or its type. */
const NAMING_A_DEVICE = ['dcim.virtualchassis', 'dcim.devicetype', 'dcim.manufacturer'];

/** What a nested object shows beside its own columns and the objects that it must have. */
const ALSO_NESTED: Readonly<Record<string, readonly string[]>> = {
  'dcim.virtualchassis': ['dcim.device'],
  'dcim.modulebay': ['dcim.module'],
  'dcim.modulebaytype': ['dcim.manufacturer'],
  'dcim.moduletype': ['dcim.moduletypeprofile'],
};

export function isLogged({ label, filters }: TypeModel): boolean {
  return filters.has('last_updated__gt') && !NEVER_LOGGED.test(label);
}

/** Whether a field is a column of the row's own, or a list of links that is saved with it. */
export function isOwnField({ model, label }: TypeModel, name: string): boolean {
  const declared = model.catalog.types[label]?.fields[name];
  if (!declared || declared.readOnly || WRITTEN_ELSEWHERE.test(`${label}.${name}`)) return false;
  // Other lists, such as a cable's ends, are views of further tables.
  return declared.kind !== 'list' || relationsOf(model.type(label) as TypeModel).has(name);
}

/** Whether NetBox's own API can save this field of a row without an entry. */
export function isSavedUnlogged({ model, label }: TypeModel, field: string): boolean {
  return (field === 'tags' && inRange(model.version, { until: '4.7' })) || `${label}.${field}` === 'dcim.site.asns';
}

/** The types whose changes can rewrite a field without an entry for its row. */
export function rewritersOf({ label, fields }: TypeModel, field: string): string[] {
  // Installing or moving a module adopts, moves and renames components.
  const ofModule = fields.get('module')?.target === 'dcim.module' && /^(module|device|name|label)$/.test(field);
  return [
    ...REWRITTEN_BY.flatMap(([place, types]) => (place.test(`${label}.${field}`) ? types : [])),
    ...(ofModule ? ['dcim.module'] : []),
  ];
}

/** The other types that a row's `display` is made of. Nothing where that is not known. */
export function namingTypesOf({ label, endpoint }: TypeModel): readonly string[] | undefined {
  if (NAMED_BY_OTHERS.test(label) || endpoint.startsWith('plugins/')) return undefined;
  return label === 'dcim.device' ? NAMING_A_DEVICE : [];
}

/** The types whose changes can alter a nested object of this type that has not changed itself. Nothing if any can. */
export function typesShownIn(type: TypeModel, above: readonly string[] = []): readonly string[] | undefined {
  const { label, fields, model } = type;
  const naming = namingTypesOf(type);
  if (!naming || label === 'dcim.device' || above.includes(label)) return naming;
  const required = [...relationsOf(type).values()].flatMap(({ name, direction, toMany, typeField, links }) =>
    direction === 'forward' && !toMany && !typeField && fields.get(name)?.nullable === false
      ? links.map(({ target }) => target)
      : [],
  );
  const nested = [...required, ...(ALSO_NESTED[label] ?? [])];
  const further = nested.map((other) => typesShownIn(model.type(other) as TypeModel, [...above, label]));
  if (further.includes(undefined)) return undefined;
  // A depth changes with the rows above it, and a primary address shows its NAT partners.
  const showsOwnType = fields.has('_depth') || (label === 'ipam.ipaddress' && inRange(model.version, { since: '4.4' }));
  return [
    ...nested,
    ...(further.flat() as string[]),
    ...(showsOwnType ? [label] : []),
    ...(fields.has('cable') ? ['dcim.cable', 'dcim.cabletermination', 'wireless.wirelesslink'] : []),
    ...rewritersOf(type, 'name'),
  ];
}
