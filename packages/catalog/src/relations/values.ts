/** What the OpenAPI document does not tell of the values at the end of a path. */

import type { CustomField, FieldKind } from '../catalog.js';
import type { TypeModel } from '../model.js';
import { GENERIC_TARGETS } from './table.js';

const CABLED = GENERIC_TARGETS['dcim.cabletermination.termination'] ?? [];

/** The lists of the ends of a cable or a path: their types, and the key under which an item has its end. */
const ENDS: Readonly<Record<string, { targets: readonly string[]; under?: string }>> = {
  a_terminations: { targets: CABLED, under: 'object' },
  b_terminations: { targets: CABLED, under: 'object' },
  link_peers: { targets: CABLED },
  // A path can also go through a circuit, and end in its provider's network.
  connected_endpoints: { targets: [...CABLED, 'circuits.providernetwork', 'circuits.virtualcircuittermination'] },
};

const ADDRESS_FIELDS = /^ipam\.\w+\.(address|prefix|start_address|end_address|host|network|broadcast)$/;

const CUSTOM_KINDS: Readonly<Record<string, FieldKind>> = {
  integer: 'number',
  decimal: 'number',
  boolean: 'boolean',
  date: 'date',
  datetime: 'datetime',
  select: 'choice',
  multiselect: 'choice',
  'multi-select': 'choice',
  object: 'object',
  multiobject: 'object',
  json: 'json',
};

export function endsIn({ model }: TypeModel, field: string): (typeof ENDS)[string] | undefined {
  const ends = Object.hasOwn(ENDS, field) ? ENDS[field] : undefined;
  return ends && { ...ends, targets: ends.targets.filter((label) => label in model.catalog.types) };
}

export function isAddress({ label }: TypeModel, field: string): boolean {
  return ADDRESS_FIELDS.test(`${label}.${field}`);
}

/** Whether a field that is declared as text holds a number. */
export function isNumberInText({ label, filters }: TypeModel, field: string): boolean {
  return filters.get(field)?.kind === 'decimal' || (label === 'ipam.vlangroup' && field === 'utilization');
}

/** Computed fields and relationships are defined like custom fields, but their values lie elsewhere in a row. */
export function isInCustomFields({ type }: CustomField): boolean {
  return type !== 'computed' && type !== 'relationship';
}

/** The kind of a custom field's value, or of each item where it is a list. */
export function customKind({ type }: CustomField): { kind: FieldKind; isList: boolean } {
  return { kind: CUSTOM_KINDS[type] ?? 'text', isList: type.startsWith('multi') };
}

/** The field that has the unit of a number, as `weight_unit` has for `weight`. */
export function unitOf({ fields }: TypeModel, field: string): string | undefined {
  const names = [field, ...field.split('_')].map((stem) => `${stem}_unit`);
  return fields.get(field)?.kind === 'number' ? names.find((name) => fields.get(name)?.choices) : undefined;
}

export function countsDescendants({ filters }: TypeModel, field: string): boolean {
  return field.endsWith('_count') && filters.has('ancestor_id');
}
