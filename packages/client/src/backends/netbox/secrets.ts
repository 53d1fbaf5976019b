import { isRecord } from '../../base/records.js';

/** What stands in for a secret. An unset secret stays empty, so a reader can still tell whether there is one. */
const REDACTED = '[redacted]';

/** How much of a field is secret: all of it, a data backend's credentials, or the user and password in a URL. */
export type Secrecy = 'whole' | 'backendParameters' | 'urlCredentials';

export interface SecretHolder {
  readonly label: string;
  /** Identifies the object where it is nested in another. */
  readonly endpoint: string;
  readonly graphqlName?: string;
  readonly fields: Readonly<Record<string, Secrecy>>;
  /** Whether the filter `q` looks inside one of those fields. */
  readonly isSearched?: true;
}

export const SECRET_HOLDERS: readonly SecretHolder[] = [
  // A token displays as its key, or as the key's last characters.
  { label: 'users.token', endpoint: 'users/tokens', fields: { key: 'whole', token: 'whole', display: 'whole' } },
  {
    label: 'vpn.ikepolicy',
    endpoint: 'vpn/ike-policies',
    graphqlName: 'IKEPolicy',
    fields: { preshared_key: 'whole' },
  },
  {
    label: 'wireless.wirelesslan',
    endpoint: 'wireless/wireless-lans',
    graphqlName: 'WirelessLAN',
    fields: { auth_psk: 'whole' },
  },
  {
    label: 'wireless.wirelesslink',
    endpoint: 'wireless/wireless-links',
    graphqlName: 'WirelessLink',
    fields: { auth_psk: 'whole' },
  },
  { label: 'ipam.fhrpgroup', endpoint: 'ipam/fhrp-groups', graphqlName: 'FHRPGroup', fields: { auth_key: 'whole' } },
  {
    label: 'extras.webhook',
    endpoint: 'extras/webhooks',
    graphqlName: 'Webhook',
    // The additional headers are where a webhook's Authorization goes.
    fields: { secret: 'whole', additional_headers: 'whole', payload_url: 'urlCredentials' },
    isSearched: true,
  },
  {
    label: 'core.datasource',
    endpoint: 'core/data-sources',
    graphqlName: 'DataSource',
    fields: { parameters: 'backendParameters', source_url: 'urlCredentials' },
  },
];

export const CHANGELOG = { label: 'core.objectchange', graphqlName: 'ObjectChange' } as const;
export const SNAPSHOT_FIELDS: readonly string[] = ['prechange_data', 'postchange_data'];

/** Plugins add data backends with parameters of their own, so only what is known to be harmless is shown. */
const PUBLIC_BACKEND_PARAMETERS = new Set(['branch']);

export function secrecyOf(holder: SecretHolder | undefined, field: string): Secrecy | undefined {
  return holder && Object.hasOwn(holder.fields, field) ? holder.fields[field] : undefined;
}

export function mask(value: unknown, secrecy: Secrecy): unknown {
  if (value === null || value === undefined || value === '') return value;
  if (secrecy === 'urlCredentials') return maskUrl(String(value));
  if (secrecy === 'whole' || !isRecord(value)) return REDACTED;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, PUBLIC_BACKEND_PARAMETERS.has(key) ? part : mask(part, 'whole')]),
  );
}

/**
 * People leave / and @ unescaped in a password, so all that stands before the last @ is masked. The exception is a URL
 * that plainly begins with a host or a file's path, where a later @ belongs to the path.
 */
function maskUrl(url: string): string {
  const start = /^[a-z][\w+.-]*:\/\//i.exec(url)?.[0].length ?? 0;
  const end = url.lastIndexOf('@');
  const isPlain = /^([\w-]+(\.[\w-]+)+)?\//.test(url.slice(start));
  return end < start || isPlain ? url : url.slice(0, start) + REDACTED + url.slice(end);
}

export function maskFields(holder: SecretHolder, object: Record<string, unknown>): Record<string, unknown> {
  const masked = { ...object };
  for (const [field, secrecy] of Object.entries(holder.fields)) {
    if (field in masked) masked[field] = mask(masked[field], secrecy);
  }
  return masked;
}

/** Masks a changelog snapshot. It holds every column of its object, which tells its type where no label is at hand. */
export function maskSnapshot(snapshot: unknown, label?: unknown): unknown {
  if (!isRecord(snapshot)) return snapshot;
  const holds = (holder: SecretHolder): boolean =>
    typeof label === 'string' ? holder.label === label : Object.keys(holder.fields).every((field) => field in snapshot);
  return SECRET_HOLDERS.filter(holds).reduce((masked, holder) => maskFields(holder, masked), snapshot);
}
