import type { CustomField, Model } from '@netbox-ts/catalog';
import type { OnWarning } from '../../base/warnings.js';
import type { Transport } from '../../http/types.js';
import type { Limits } from '../../query/limits.js';
import type { Routing } from './route/settings.js';

/** The NetBox that answers, as of the last look at its status. */
export interface Server {
  /** The release, such as `4.3.3`. */
  readonly version: string;
  readonly plugins: Readonly<Record<string, string>>;
  /**
   * Whether the types were generated from this release and these plugins. Always true under `schema: 'bundled'`, and
   * never for `connect()`.
   */
  readonly matchesTypes: boolean;
  /** The same object for every call and token until the server changes, so it can key a cache. */
  readonly identity: object;
  /** The model to check against: the typed one, or the instance's own, which is loaded on first use. */
  model(signal?: AbortSignal): Promise<Model>;
}

/** What one token's reads work with. */
export interface Context {
  readonly transport: Transport;
  /** The model that the caller's types came from. */
  readonly typed: Model;
  /** The SDL that the caller's types came from; absent for `connect()` and for a snapshot without GraphQL. */
  readonly typedGraphql: (() => Promise<string>) | undefined;
  /** Reads the status on first use and hourly. Refuses a `branch` that the server would ignore. */
  server(signal?: AbortSignal): Promise<Server>;
  /** The definitions that this token may read now, which can be none or only some. */
  customFields(options?: { signal?: AbortSignal | undefined }): Promise<readonly CustomField[]>;
}

/** What the REST reads work with. */
export interface Session extends Context {
  readonly redactSecrets: boolean;
  /** Takes the warnings of a call that has no `onWarning` of its own. */
  readonly onWarning: OnWarning;
  readonly routing: Routing;
  readonly limits: Limits;
  /** The instance's id for each object type; it is asked again if one of `labels` is not among them. */
  contentTypeIds(labels: readonly string[], signal?: AbortSignal): Promise<ReadonlyMap<string, number | string>>;
}
