import { type GraphQLInputType, getNamedType, isInputObjectType } from 'graphql';
import type { Issue } from '../../../base/netbox-error.js';
import { isRecord } from '../../../base/records.js';
import { everyField, type Selected } from '../../common/graphql/document/selection.js';
import { type Mask, masked } from '../../common/graphql/masks.js';
import { CHANGELOG, mask, maskSnapshot, SECRET_HOLDERS, SNAPSHOT_FIELDS, secrecyOf } from '../secrets.js';

export function redactGraphql<Data>(roots: readonly Selected[], data: Data): Data {
  return masked(roots, data, maskOf);
}

function maskOf(typeName: string, field: string): Mask | undefined {
  if (typeName === `${CHANGELOG.graphqlName}Type` && SNAPSHOT_FIELDS.includes(field)) return maskSnapshot;
  const holder = SECRET_HOLDERS.find(({ graphqlName }) => `${graphqlName}Type` === typeName);
  const secrecy = secrecyOf(holder, field);
  return secrecy && ((value) => mask(value, secrecy));
}

/** The conditions on secrets. A caller who could repeat them with other values would learn what is redacted. */
export function secretFilterIssues(roots: readonly Selected[]): Issue[] {
  const keys = everyField(roots).flatMap(({ field, args }) =>
    field.args.flatMap(({ name, type }) => [...secretConditions(args[name], type, `${field.name}.${name}`)]),
  );
  const reason = 'Secrets are redacted, and a filter on one would reveal it.';
  return keys.map((key) => ({ key, reason, fix: 'Filter on another field.' }));
}

function* secretConditions(value: unknown, type: GraphQLInputType | undefined, place: string): Generator<string> {
  if (Array.isArray(value)) for (const item of value) yield* secretConditions(item, type, place);
  const input = getNamedType(type);
  if (!isRecord(value) || !isInputObjectType(input)) return;
  for (const [field, condition] of Object.entries(value)) {
    if (condition === undefined) continue;
    if (revealsSecret(input.name, field, condition)) yield `${place}.${field}`;
    else yield* secretConditions(condition, input.getFields()[field]?.type, `${place}.${field}`);
  }
}

function revealsSecret(filterName: string, field: string, condition: unknown): boolean {
  if (filterName === `${CHANGELOG.graphqlName}Filter` && SNAPSHOT_FIELDS.includes(field)) {
    const [column] = (isRecord(condition) ? String(condition.path ?? '') : '').split('__');
    return !column || SECRET_HOLDERS.some((holder) => secrecyOf(holder, column));
  }
  const holder = SECRET_HOLDERS.find(({ graphqlName }) => `${graphqlName}Filter` === filterName);
  return secrecyOf(holder, field) !== undefined;
}
