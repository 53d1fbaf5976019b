import { advice, joined, printed, type Remedy, remediesIn, sourceOf, type Text } from '@netbox-ts/catalog';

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
  | 'cursor_expired'
  | 'search_failed'
  | 'graphql_error'
  | 'graphql_disabled'
  | 'schema_unavailable'
  | 'invalid_schema';

/** One problem with a read, and the form that works. */
export interface ReportedIssue {
  /** The filter, field, option or GraphQL path at fault. */
  readonly key: string;
  readonly reason: string;
  readonly fix: string;
  /** The methods and options that `fix` names. */
  readonly remedies?: readonly Remedy[];
  /** Where it stands in a GraphQL document. */
  readonly locations?: readonly { readonly line: number; readonly column: number }[];
}

/** An issue as a check writes it. An error prints its fix. */
export interface Issue extends Omit<ReportedIssue, 'fix'> {
  readonly fix: Text;
  /** The key stood in `filters`, though it may be the name of an option too. */
  readonly isFilter?: true;
}

/** What a {@link NetBoxError} carries beside its code and message. */
export interface NetBoxErrorDetails {
  issues?: readonly Issue[];
  /** Advice that follows the summary. */
  fix?: Text;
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
  readonly issues: readonly ReportedIssue[];
  /** The methods and options that `message` advises, for a front end that has other names for them. */
  readonly remedies: readonly Remedy[];
  /** The HTTP status, when the server answered. */
  declare readonly status?: number;
  /** The server's JSON error body. */
  declare readonly body?: unknown;
  /** The partial data of a GraphQL answer that also had errors. */
  declare readonly data?: unknown;

  constructor(code: NetBoxErrorCode, summary: Text, details: NetBoxErrorDetails = {}) {
    const { issues = [], fix, remedies = [], cause, ...rest } = details;
    const start = fix ? advice`${summary} ${fix}` : summary;
    const sources = issues.map(sourceOf);
    const message = joined([start, ...sources.map(issueLine)], '\n');
    super(String(message), cause === undefined ? undefined : { cause });
    this.code = code;
    this.issues = sources.map((source) => {
      const { isFilter: _, ...issue } = source;
      return printed({ ...issue, fix: String(issue.fix), ...remediesIn([issue.fix]) }, source);
    });
    this.remedies = [...remedies, ...(remediesIn([message]).remedies ?? [])];
    printed(Object.assign(this, rest), { message, summary: start });
  }
}

/** An error's message with its parts, to be quoted in another. */
export function messageOf(error: Error): Text {
  return sourceOf(error).message;
}

function issueLine({ key, reason, fix, locations }: Issue): Text {
  const place = locations?.[0] ? ` (line ${locations[0].line}, column ${locations[0].column})` : '';
  return advice`${`- ${key}${place}: ${reason}`.trimEnd()}${fix && ' '}${fix}`;
}
