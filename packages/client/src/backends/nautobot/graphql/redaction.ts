import type { Selected } from '../../common/graphql/document/selection.js';
import { type Mask, masked } from '../../common/graphql/masks.js';
import { mask, secrecyOf } from '../../common/secrets.js';
import { CHANGELOG, maskSnapshot, SECRET_HOLDERS, SNAPSHOT_FIELDS } from '../secrets.js';

export function redactGraphql<Data>(roots: readonly Selected[], data: Data): Data {
  return masked(roots, data, maskOf);
}

function maskOf(typeName: string, field: string): Mask | undefined {
  if (typeName === `${CHANGELOG.graphqlName}Type` && SNAPSHOT_FIELDS.includes(field)) return maskSnapshot;
  const holder = SECRET_HOLDERS.find(({ graphqlName }) => `${graphqlName}Type` === typeName);
  const secrecy = secrecyOf(holder, field);
  return secrecy && ((value) => mask(value, secrecy));
}
