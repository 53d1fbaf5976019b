import { isRecord } from '../../base/records.js';

/** What stands in for a secret. An unset secret stays empty, so a reader can still tell whether there is one. */
const REDACTED = '[redacted]';

/** How much of a field is secret: all of it, the values of its parameters, the user and password in a URL, or a part. */
export type Secrecy = 'whole' | 'backendParameters' | 'urlCredentials' | PartlySecret;

/** A field that is seldom secret, so that the client may still test and group what is left of it. */
export interface PartlySecret {
  mask(value: unknown): unknown;
  /** Whether the place that these keys lead to in it is masked. */
  hides(keys: readonly string[]): boolean;
}

export interface SecretHolder {
  readonly label: string;
  /** Identifies the object where it is nested in another. */
  readonly endpoint: string;
  readonly graphqlName?: string;
  readonly fields: Readonly<Record<string, Secrecy>>;
  /** Whether the filter `q` looks inside one of those fields. */
  readonly isSearched?: true;
  /** Filters that have the name of a partly secret field, and tell nothing of the secret. */
  readonly harmless?: readonly string[];
}

/** Plugins add data backends with parameters of their own, so only what is known to be harmless is shown. */
const PUBLIC_BACKEND_PARAMETERS = new Set(['branch']);

export function secrecyOf(holder: SecretHolder | undefined, field: string): Secrecy | undefined {
  return holder && Object.hasOwn(holder.fields, field) ? holder.fields[field] : undefined;
}

export function mask(value: unknown, secrecy: Secrecy): unknown {
  if (value === null || value === undefined || value === '') return value;
  if (typeof secrecy === 'object') return secrecy.mask(value);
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
