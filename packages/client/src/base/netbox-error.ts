import type { Remedy } from '@netbox-ts/catalog';

/** Why a call failed. Codes are stable; messages may be reworded. */
export type NetBoxErrorCode =
  | 'invalid_config'
  | 'refused'
  | 'bad_request'
  | 'unauthorized'
  | 'forbidden'
  | 'not_found'
  | 'multiple_results'
  | 'rate_limited'
  | 'server_error'
  | 'network'
  | 'tls'
  | 'timeout'
  | 'redirect'
  | 'invalid_response'
  | 'response_too_large'
  | 'inconsistent_read'
  | 'search_failed'
  | 'graphql_error'
  | 'graphql_disabled'
  | 'schema_unavailable'
  | 'invalid_schema';

/** One problem with a read, and the form that works. */
export interface Issue {
  /** The filter, field, option or GraphQL path at fault. */
  readonly key: string;
  readonly reason: string;
  readonly fix: string;
  /** The methods and options that `fix` names. */
  readonly remedies?: readonly Remedy[];
  /** Where it stands in a GraphQL document. */
  readonly locations?: readonly { readonly line: number; readonly column: number }[];
}

/** What a {@link NetBoxError} carries beside its code and message. */
export interface NetBoxErrorDetails {
  issues?: readonly Issue[];
  /** Advice that follows the summary. */
  fix?: string;
  remedies?: readonly Remedy[] | undefined;
  status?: number;
  body?: unknown;
  data?: unknown;
  cause?: unknown;
}

/** Every failure of this library, except a caller's own abort. It never holds the token. */
export class NetBoxError extends Error {
  override readonly name = 'NetBoxError';
  readonly code: NetBoxErrorCode;
  /** Every problem found in the read; `message` repeats them. */
  readonly issues: readonly Issue[];
  /** The methods and options that `message` advises, for a front end that has other names for them. */
  readonly remedies: readonly Remedy[];
  /** The HTTP status, when NetBox answered. */
  declare readonly status?: number;
  /** NetBox's JSON error body. */
  declare readonly body?: unknown;
  /** The partial data of a GraphQL answer that also had errors. */
  declare readonly data?: unknown;

  constructor(code: NetBoxErrorCode, summary: string, details: NetBoxErrorDetails = {}) {
    const { issues = [], fix, remedies = [], cause, ...rest } = details;
    super(
      [fix ? `${summary} ${fix}` : summary, ...issues.map(issueLine)].join('\n'),
      cause === undefined ? undefined : { cause },
    );
    this.code = code;
    this.issues = issues;
    const inner = cause instanceof NetBoxError ? [cause, ...issues] : issues;
    this.remedies = [...remedies, ...inner.flatMap((part) => part.remedies ?? [])];
    Object.assign(this, rest);
  }
}

function issueLine({ key, reason, fix, locations }: Issue): string {
  const place = locations?.[0] ? ` (line ${locations[0].line}, column ${locations[0].column})` : '';
  return `- ${key}${place}: ${reason} ${fix}`.trimEnd();
}
