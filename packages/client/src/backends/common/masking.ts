import { endpointAt } from '@netbox-ts/catalog';
import { isRecord, type Row } from '../../base/records.js';
import type { Masking } from '../../engine/backend.js';
import { maskFields, type SecretHolder, secrecyOf } from './secrets.js';

/** Where one product keeps its secrets. */
export interface SecretPlaces {
  readonly holders: readonly SecretHolder[];
  /** The types whose rows hold snapshots of other objects, and the fields that do. */
  readonly changelogs: readonly string[];
  readonly snapshotFields: readonly string[];
  maskSnapshot(snapshot: unknown, label?: unknown): unknown;
}

export function maskingOf({ holders, changelogs, snapshotFields, maskSnapshot }: SecretPlaces): Masking {
  const holderOf = (label: string): SecretHolder | undefined => holders.find((holder) => holder.label === label);
  return {
    reveals(label, name, isMasked) {
      const [field = '', ...keys] = name.replace(/^-/, '').split(/__|\./);
      if (changelogs.includes(label) && snapshotFields.includes(field)) return true;
      const holder = holderOf(label);
      if (field === 'q') return holder?.isSearched === true;
      const secrecy = secrecyOf(holder, field);
      if (typeof secrecy !== 'object') return secrecy !== undefined;
      return isMasked ? secrecy.hides(keys) : !holder?.harmless?.includes(name);
    },
    needs(label, fields) {
      const readsSnapshots = changelogs.includes(label) && fields?.some((field) => snapshotFields.includes(field));
      return readsSnapshots && !fields?.includes('changed_object_type') ? ['changed_object_type'] : [];
    },
    mask(label, row) {
      const masked = maskObject(holders, row, holderOf(label));
      for (const field of changelogs.includes(label) ? snapshotFields : []) {
        if (field in masked) masked[field] = maskSnapshot(masked[field], row.changed_object_type);
      }
      return masked;
    },
  };
}

/** Masks the objects anywhere in a value, such as a cable trace. Each tells its type by its `url`. */
export function maskNested(holders: readonly SecretHolder[], value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => maskNested(holders, item));
  if (!isRecord(value)) return value;
  const at = endpointAt(value.url);
  const holder = holders.find(({ endpoint }) => endpoint === at);
  return maskObject(holders, value, holder);
}

function maskObject(holders: readonly SecretHolder[], object: Row, holder: SecretHolder | undefined): Row {
  const copy = Object.fromEntries(Object.entries(object).map(([key, value]) => [key, maskNested(holders, value)]));
  return holder ? maskFields(holder, copy) : copy;
}
