import { endpointAt } from '@netbox-ts/catalog';
import { isRecord, type Row } from '../../base/records.js';
import type { Masking } from '../../engine/backend.js';
import {
  CHANGELOG,
  maskFields,
  maskSnapshot,
  SECRET_HOLDERS,
  type SecretHolder,
  SNAPSHOT_FIELDS,
  secrecyOf,
} from './secrets.js';

const byLabel = new Map(SECRET_HOLDERS.map((holder) => [holder.label, holder]));
const byEndpoint = new Map(SECRET_HOLDERS.map((holder) => [holder.endpoint, holder]));

export const MASKING: Masking = { reveals: isSecretField, needs: redactionNeeds, mask: redactRow };

/** A copy of the row without its secrets, those of the objects nested in it, or those in its changelog snapshots. */
export function redactRow(label: string, row: Row): Row {
  const redacted = redactObject(row, byLabel.get(label));
  if (label !== CHANGELOG.label) return redacted;
  for (const field of SNAPSHOT_FIELDS) {
    if (field in redacted) redacted[field] = maskSnapshot(redacted[field], row.changed_object_type);
  }
  return redacted;
}

/** Redacts the objects anywhere in a value, such as a cable trace. Each tells its type by its `url`. */
export function redactNested(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(redactNested);
  if (!isRecord(value)) return value;
  return redactObject(value, byEndpoint.get(endpointAt(value.url) ?? ''));
}

/** The fields that {@link redactRow} needs beside the requested ones. */
export function redactionNeeds(label: string, fields: readonly string[] | undefined): string[] {
  const readsSnapshots = label === CHANGELOG.label && fields?.some((field) => SNAPSHOT_FIELDS.includes(field));
  return readsSnapshots && !fields?.includes('changed_object_type') ? ['changed_object_type'] : [];
}

/** Whether a filter (`auth_psk__isw`) or a sort (`-auth_psk`) on this name would reveal a secret, guess by guess. */
export function isSecretField(label: string, name: string): boolean {
  const [field = ''] = name.replace(/^-/, '').split('__');
  if (label === CHANGELOG.label) return SNAPSHOT_FIELDS.includes(field);
  const holder = byLabel.get(label);
  return field === 'q' ? holder?.isSearched === true : secrecyOf(holder, field) !== undefined;
}

function redactObject(object: Row, holder: SecretHolder | undefined): Row {
  const copy = Object.fromEntries(Object.entries(object).map(([key, value]) => [key, redactNested(value)]));
  return holder ? maskFields(holder, copy) : copy;
}
