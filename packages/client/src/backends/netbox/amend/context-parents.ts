import { inRange } from '@netbox-ts/catalog';
import type { Query } from '../../../query/query.js';

const NOT_HANDED_DOWN = { location: { until: '4.4.1' }, platform: { since: '4.4', until: '4.5' } };

/** The fields of the query's type from whose parents this release does not hand a config context down. */
export function contextParents({ type }: Query): string[] {
  return Object.entries(NOT_HANDED_DOWN).flatMap(([name, versions]) =>
    type.fields.has(name) && inRange(type.model.version, versions) ? name : [],
  );
}
