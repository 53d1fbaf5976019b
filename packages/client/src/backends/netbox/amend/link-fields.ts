import { inRange, type TypeModel } from '@netbox-ts/catalog';

/** The fields that NetBox reads from a port's stored cable path. */
export const ENDPOINT_FIELDS = ['connected_endpoints', 'connected_endpoints_type', 'connected_endpoints_reachable'];

/** Before 4.5 a cable's end can be written as a row of its own, and NetBox then traces nothing. */
export function mayBeUntraced({ model }: TypeModel): boolean {
  return inRange(model.version, { until: '4.5' });
}

/** The fields that a port's stored path is checked against. Only `link_peers` costs NetBox much. */
export function linkFieldsOf(type: TypeModel, withPeers = true): string[] {
  const more = mayBeUntraced(type) ? ['connected_endpoints_reachable', ...(withPeers ? ['link_peers'] : [])] : [];
  return ['cable', 'wireless_link', ...more].filter((name) => type.fields.has(name));
}
