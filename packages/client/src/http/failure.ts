import type { Text } from '@netbox-ts/catalog';
import type { NetBoxErrorCode } from '../base/netbox-error.js';

/** Why one attempt failed, before it becomes an error that names the request. */
export interface Failure {
  readonly code: NetBoxErrorCode;
  /** Completes "GET https://…". */
  readonly what: string;
  /** Advice that follows `what`, where it names an option. */
  readonly fix?: Text;
  /** Another attempt may succeed. */
  readonly isTransient?: boolean;
  readonly status?: number;
  readonly body?: unknown;
  /** The Retry-After header. */
  readonly retryAfter?: string | undefined;
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
