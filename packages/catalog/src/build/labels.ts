import type { ListedObjectType } from '../catalog.js';
import type { Endpoint } from './endpoints.js';

/** Each endpoint by NetBox's own label, which the OpenAPI document does not hold. */
export function labelEndpoints(endpoints: Endpoint[], listed: readonly ListedObjectType[]): Map<string, Endpoint> {
  const labelled = new Map<string, Endpoint>();
  const isListed = ({ endpoint }: Endpoint): number => Number(listed.some((type) => type.endpoint === endpoint));
  for (const endpoint of endpoints.toSorted((a, b) => isListed(b) - isListed(a))) {
    const label = labelOf(endpoint, listed);
    if (!labelled.has(label)) labelled.set(label, endpoint);
  }
  return new Map([...labelled].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function labelOf({ endpoint, schema }: Endpoint, listed: readonly ListedObjectType[]): string {
  const [first = '', second = ''] = endpoint.split('/');
  const model = modelName(schema);
  const atEndpoint = listed.filter((type) => type.endpoint === endpoint).map((type) => type.label);
  const stated = atEndpoint.find((label) => label.endsWith(`.${model}`)) ?? atEndpoint[0];
  if (stated) return stated;
  if (model === 'objecttype' && first !== 'plugins') return 'core.objecttype';
  if (first !== 'plugins') return `${first}.${model}`;
  // A plugin's URL is often its app label without the `netbox_`.
  const app = second.replaceAll('-', '_');
  const sameModel = listed.map((type) => type.label).filter((label) => label.endsWith(`.${model}`));
  const inApp = sameModel.find((label) => label.split('.')[0]?.includes(app));
  return inApp ?? (sameModel.length === 1 && sameModel[0]?.includes('_') ? sameModel[0] : `${app}.${model}`);
}

/** `device` for `Device`, `BriefDevice`, `NestedDevice` and `DeviceWithConfigContext`. */
export function modelName(schema: string): string {
  return schema.replace(/^(Brief|Nested)(?=[A-Z])|WithConfigContext$/g, '').toLowerCase();
}
