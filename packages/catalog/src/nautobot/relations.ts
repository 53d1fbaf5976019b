import type { Catalog, CatalogType, CustomField } from '../catalog.js';
import type { Model } from '../model.js';
import type { Link, LinkFilter, Relation } from '../relations.js';
import { customFilters } from './custom-fields.js';

/** The links whose filter takes in the tree below a row, by `label.field`. Each has a live proof. */
const THROUGH_TREES =
  /^(circuits\.circuittermination|dcim\.(device|controller|module|powerpanel|rackgroup|rack)|ipam\.(prefixlocationassignment|vlangroup|vlanlocationassignment)|virtualization\.cluster)\.location$|^ipam\.(prefix|vlan)\.locations$|^dcim\.(powerpanel|rack)\.rack_group$|^tenancy\.tenant\.tenant_group$/;

/** The hand-written filters that take ids, though the document does not say so. */
const TAKE_IDS =
  /^(dcim\.|virtualization\.vm)interface\.ip_addresses$|^virtualization\.virtualmachine\.primary_ip[46]$/;

/** The links whose namesake filter takes no id, takes another type's, or rejects some rows, as `lag` does all but LAGs. */
const NO_USABLE_FILTER = new Set([
  'dcim.interface.lag',
  'dcim.interfaceredundancygroup.interfaces',
  'extras.metadatachoice.metadata_type',
  'extras.relationshipassociation.relationship',
  'extras.secretsgroup.secrets',
  'users.objectpermission.groups',
  'users.user.groups',
  'vpn.vpntunnelendpoint.tunnel_interface',
]);

export function forwardRelations({ types }: Catalog, holder: string): Relation[] {
  const { fields } = types[holder] as CatalogType;
  return Object.entries(fields).flatMap(([name, { kind, target, targets }]): Relation | [] => {
    const isList = kind === 'list';
    if (target) return { name, direction: 'forward', toMany: isList, links: [{ holder, target, field: name, isList }] };
    const [typeField, field] = [`${name}_type`, `${name}_id`];
    if (!targets || !(field in fields) || fields[typeField]?.kind !== 'text') return [];
    const outlivesTarget = holder.endsWith('objectchange');
    const links = targets.map((label) => ({ holder, target: label, field, typeField, isList, outlivesTarget }));
    return { name, direction: 'forward', toMany: false, links, typeField };
  });
}

/** One side of a relationship, under the name that GraphQL gives it. The source puts a field of that name in each row. */
export function customRelations({ types, netboxVersion }: Catalog, definition: CustomField): Relation[] {
  const { name: key, target, far, objectTypes } = definition;
  if (!far || !target || !(target in types)) return [];
  const rule = customFilters(definition, netboxVersion).filters.get(`cr_${key}__${far.side}`);
  return objectTypes.map((holder) => {
    const name = holder === target && far.side !== 'peer' ? `rel_${key}_${far.side}` : `rel_${key}`;
    const link = { holder, target, field: name, isList: far.toMany, ...(rule && { rule }) };
    return { name, direction: 'forward', toMany: far.toMany, links: [link] };
  });
}

/** Where both types show the link, only the foreign key gives the other a way back, in place of its list. */
export function leadsBack({ types }: Catalog, via: string, { holder, target, typeField, isList }: Link): boolean {
  const field = types[holder]?.fields[via];
  // Other links to any type would crowd every type's list of relations.
  if (!field || typeField) return holder === 'extras.note';
  const mirror = types[target]?.fields[field.reverse ?? ''];
  return !mirror || (!isList && mirror.kind === 'list');
}

export function filterOf(model: Model, link: Link): LinkFilter | undefined {
  const { holder, target, field, typeField } = link;
  if (link.rule) return { key: link.rule.key, finds: 'exact' };
  const { filters, endpoint } = model.type(holder) ?? {};
  if (typeField) {
    const isWhole = filters?.get(typeField)?.kind === 'contentType' && filters.get(field)?.list === 'any';
    // A breakout cable has several ends on a side, and its field shows only the first.
    return isWhole ? { key: field, typeKey: typeField, finds: holder === 'dcim.cable' ? 'wider' : 'exact' } : undefined;
  }
  const place = `${holder}.${field}`;
  if (NO_USABLE_FILTER.has(place)) return undefined;
  if (TAKE_IDS.test(place) && filters?.get(field)?.list === 'any') return { key: field, finds: 'wider' };
  // On components, `device` takes an id for that device's name, so it misses those of an unnamed one.
  const keys = field === 'device' && filters?.get(field)?.remedies ? ['device_id'] : [field, `${field}_id`];
  const rule = keys.map((key) => filters?.get(key)).find((each) => each?.target?.type === target);
  if (!rule || (rule.kind !== 'reference' && rule.kind !== 'uuid')) return undefined;
  if (THROUGH_TREES.test(place)) return { key: rule.key, finds: 'tree' };
  // An app's filter on a tree may take in descendants, and a filter without lookups is written by hand.
  const isTree = model.catalog.types[target]?.fields.parent?.target === target;
  const isPlain = filters?.has(`${rule.key}__n`) && !(isTree && endpoint?.startsWith('plugins/'));
  return { key: rule.key, finds: isPlain ? 'exact' : 'wider' };
}
