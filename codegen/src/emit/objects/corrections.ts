import { COMPONENT_PREFIX, type Components, objectOf, type Schema } from '../../snapshot/openapi.js';

/** Where a field's declaration differs from what NetBox sends, and no rule can tell. The live tests check every row against the result. */
export interface Correction {
  nullable?: true;
  /** The field can be missing. */
  optional?: true;
  /** Replaces the declaration. */
  schema?: Schema;
  /** The nested object has these fields, in place of those of its brief form. */
  holds?: string[];
  /** The list holds whole rows of this type, in place of brief ones. */
  wholeRowsOf?: string;
}

const TEXT: Schema = { type: 'string' };

/** What every object has. */
export const IDENTIFYING: Components = { id: { type: 'integer' }, url: TEXT, display: TEXT };
const IDENTITY = Object.keys(IDENTIFYING);
const NAMING = ['name', 'description', 'prefix', 'family', 'asn', 'start_address', 'end_address', 'ssid'];

const NESTED_DEVICE: Schema = { $ref: `${COMPONENT_PREFIX}NestedDevice` };
const BAY = objectOf({ ...IDENTIFYING, display_url: TEXT, name: TEXT, device: NESTED_DEVICE });

/** `at` matches `Component.field`; a `Brief` prefix and a `WithConfigContext` suffix are left off the component. */
const CORRECTIONS: (Correction & { at: RegExp })[] = [
  // Nullable columns behind serializer fields that do not say so.
  { at: /\.(cable_end|data_source|data_file)$/, nullable: true },
  { at: /^(Job\.(object_type|user)|ObjectChange\.user|VirtualDeviceContext\.device)$/, nullable: true },
  { at: /^(CustomFieldChoiceSet\.(base|extra)_choices|Cable\.profile|ImageAttachment\.image_size)$/, nullable: true },
  { at: /^(IKEPolicy\.mode|IKEProposal\.authentication_algorithm|IPSecPolicy\.pfs_group)$/, nullable: true },
  { at: /^IPSecProposal\.(encryption|authentication)_algorithm$/, nullable: true },

  // Computed values that have nothing to be computed from.
  { at: /\.(connected_endpoints(_type|_reachable)?|link_peers_type)$/, nullable: true },
  { at: /^(Cluster\.allocated_\w+|Script\.result|ObjectType\.rest_api_endpoint)$/, nullable: true },

  // One component stands for several selections of the same serializer.
  { at: /^ModuleBay\.module$/, holds: IDENTITY },
  { at: /^ModuleBay\.installed_module$/, holds: [...IDENTITY, 'serial', 'description'] },

  {
    at: /^VLANGroup\.vid_ranges$/,
    schema: { type: 'array', items: { type: 'array', items: { type: 'integer' }, minItems: 2, maxItems: 2 } },
  },
  { at: /^Token\.allowed_ips$/, schema: { type: 'array', items: { type: 'string' }, nullable: true } },
  { at: /^CustomFieldChoiceSet\.choices_count$/, schema: { type: 'integer' } },
  { at: /^Device\.parent_device$/, schema: { allOf: [NESTED_DEVICE, objectOf({ device_bay: BAY })], nullable: true } },
  // It can be a job, whose brief form has no id.
  { at: /^Notification\.object$/, schema: { ...objectOf({ url: TEXT }), additionalProperties: true, nullable: true } },
  // Shown once, when the token is made.
  { at: /^Token\.token$/, optional: true, nullable: true },
  { at: /^VRF\.(import|export)_targets$/, wholeRowsOf: 'ipam.routetarget' },
];

/** Brief forms whose component describes some other selection of the serializer's fields. */
const BRIEF_FIELDS: Record<string, { add?: string[]; remove?: string[] }> = {
  Module: { add: ['module_type', 'description'] },
  IPAddress: { remove: ['nat_inside', 'nat_outside', 'dns_name'] },
};

export function correctionOf(component: string, field: string): Correction {
  const place = `${baseName(component)}.${field}`;
  return Object.assign({}, ...CORRECTIONS.filter((entry) => entry.at.test(place)));
}

/** The fields of a brief row, from those that its component declares. */
export function briefFields(component: string, declared: string[]): string[] {
  const { add = [], remove = [] } = BRIEF_FIELDS[baseName(component)] ?? {};
  return [...declared.filter((field) => !remove.includes(field)), ...add];
}

/**
 * The fields that a brief row is sure to have when no component describes it, which is so for every type that
 * nothing points at. NetBox's own serializers keep to a convention that plugins need not follow.
 */
export function conventionalBriefFields(label: string, isPlugin: boolean): string[] {
  // A module bay is the one part of a device whose brief row leaves the device out.
  const parents = label === 'dcim.modulebay' ? ['virtual_machine'] : ['device', 'virtual_machine'];
  return isPlugin ? IDENTITY : [...IDENTITY, ...NAMING, ...parents];
}

export function baseName(component: string): string {
  return component.replace(/^Brief|WithConfigContext$/g, '');
}
