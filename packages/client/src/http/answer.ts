import { isRecord } from '../base/records.js';
import type { Credentials } from './credentials.js';
import { type Failure, shorten } from './failure.js';
import { hasRoundedId } from './rounded-ids.js';

/** A response, read to its end. */
export interface Answer {
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
}

/** What a message needs to know of the request. */
interface Asked {
  readonly isGraphql: boolean;
  readonly credentials: Credentials;
  readonly product: string;
}

export type Outcome = { readonly json: unknown } | { readonly failure: Failure };

/** NetBox answers 403 for a bad token as for a missing permission; only the words differ. */
const ABOUT_THE_TOKEN = /\btoken\b|credentials|user inactive|authorization header|client ip/i;
/** Before 4.5, NetBox takes a v2 token for none. Any other reason, such as expiry, is about a token that it knows. */
const UNKNOWN_TOKEN = /^invalid (v\d )?token|^invalid authorization header|credentials were not provided/i;
/** A lost database connection, unlike a crash, may be over by the next attempt. */
const TRANSIENT_EXCEPTION = /^(OperationalError|InterfaceError|ConnectionError|TimeoutError)$/;
const TRANSIENT_STATUS = new Set([500, 502, 503, 504, 520, 521, 522, 523, 524]);
/** Older releases of the branching plugin take their own error response for the branch, and crash on it. */
const BRANCH_NOT_READY =
  /^Selected branch is not ready|^Branch .* is not ready for use|HttpResponseBadRequest\S* object has no attr/;
const BRANCH_FAILURE: Failure = {
  code: 'bad_request',
  what: 'asked for a branch that is not ready: it is being provisioned or synced, or is merged, archived or failed.',
  fix: 'Look at its status in NetBox, and wait or choose another.',
};
const ROUNDED_ID: Failure = {
  code: 'invalid_response',
  what: 'was answered with an id above 2^53, which JavaScript would round to that of another object.',
  fix: 'Read it through GraphQL, which sends ids as text.',
};

/** The JSON of a good answer, or what is wrong with it. */
export function outcomeOf(answer: Answer, asked: Asked): Outcome {
  const { isGraphql, credentials } = asked;
  const { status, headers } = answer;
  const json = status === 200 ? parseJson(answer.text) : undefined;
  const hasErrors = isGraphql && isRecord(json) && json.errors != null;
  if (json !== undefined && !hasErrors) return hasRoundedId(answer.text, json) ? { failure: ROUNDED_ID } : { json };
  // A server may repeat the token in an error, also in JSON's escapes. GraphQL sends its errors with status 200.
  const text = credentials.conceal(answer.text);
  const body = parseJson(hasErrors ? answer.text : text, (_key, value) =>
    typeof value === 'string' ? credentials.conceal(value) : value,
  );
  if (BRANCH_NOT_READY.test(hasErrors ? JSON.stringify(json.errors) : status === 200 ? '' : text)) {
    return { failure: { status, ...BRANCH_FAILURE } };
  }
  if (status === 200) return body === undefined ? { failure: { status, ...notJson(answer, asked) } } : { json: body };
  const failure = statusFailure({ status, headers, text }, body, asked);
  return { failure: { status, body, retryAfter: headers.get('retry-after') ?? undefined, ...failure } };
}

function notTheServer({ product }: Asked): string {
  return `Check that the url is the root of ${product}, and that no proxy or login page stands in the way.`;
}

function notJson({ text, headers }: Answer, asked: Asked): Failure {
  const code = 'invalid_response';
  if (isHtml(text)) return { code, what: `was answered with an HTML page instead of JSON. ${notTheServer(asked)}` };
  if (text === '') return { code, what: 'was answered with an empty body.', isTransient: true };
  if (!headers.get('content-type')?.includes('json'))
    return { code, what: `was not answered in JSON. ${notTheServer(asked)}` };
  return { code, what: 'was answered with JSON that is cut short or malformed.', isTransient: true };
}

function statusFailure(answer: Answer, body: unknown, asked: Asked): Failure {
  const { isGraphql, credentials, product } = asked;
  const { status, text } = answer;
  // A browser reports a redirect that it did not follow as status 0.
  if (status === 0 || (status >= 300 && status < 400)) return redirect(answer, asked);
  const detail = detailOf(text, body);
  const answered = `was answered ${status}${detail ? `: ${detail.replace(/\.$/, '')}` : ''}.`;
  if (status === 401 || (status === 403 && isAboutLogin(text, detail, credentials))) {
    const fix = UNKNOWN_TOKEN.test(detail) ? credentials.adviceIfUnknown : credentials.advice;
    return { code: 'unauthorized', what: answered, fix };
  }
  if (status === 403) {
    const why = body === undefined ? notTheServer(asked) : "The token's user needs the view permission for it.";
    return { code: 'forbidden', what: `${answered} ${why}` };
  }
  if (status === 404 && isGraphql) {
    return { code: 'graphql_disabled', what: `${answered} GraphQL is turned off (GRAPHQL_ENABLED); REST still works.` };
  }
  if (status === 404) {
    const why =
      body === undefined
        ? `This server has no such endpoint. Check that the url is the root of ${product}.`
        : 'It does not exist, or the token may not see it.';
    return { code: 'not_found', what: `${answered} ${why}` };
  }
  if (status === 408) return { code: 'timeout', what: answered, isTransient: true };
  if (status === 429)
    return { code: 'rate_limited', what: `${answered} Lower concurrency, or wait.`, isTransient: true };
  if (status === 414 || (status === 400 && /request line is too large/i.test(text))) {
    return { code: 'bad_request', what: `${answered} The server takes shorter URLs than maxUrlBytes allows.` };
  }
  if (status >= 500) return serverFailure(answer, body, answered, product);
  if (status >= 400) return { code: 'bad_request', what: answered };
  return { code: 'invalid_response', what: `was answered ${status} instead of 200. ${notTheServer(asked)}` };
}

function isAboutLogin(text: string, detail: string, credentials: Credentials): boolean {
  return !isHtml(text) && (ABOUT_THE_TOKEN.test(detail) || credentials.authorization() === undefined);
}

function redirect({ headers }: Answer, { isGraphql, credentials: { conceal, advice }, product }: Asked): Failure {
  const location = shorten(conceal(headers.get('location') ?? 'another address').replace(/[?#].*/, ''), 200);
  if (isGraphql && /^\/(.*\/)?login\/$/.test(location)) {
    return { code: 'unauthorized', what: `was redirected to ${product}'s login page.`, fix: advice };
  }
  const fix = `Redirects are not followed, so that the token stays with the url. If ${product} has moved, change the url.`;
  return { code: 'redirect', what: `was redirected to ${location}. ${fix}` };
}

function serverFailure({ status, text }: Answer, body: unknown, answered: string, product: string): Failure {
  // Outside the REST API, NetBox names the exception in an HTML page.
  const exception = textAt(body, 'exception') ?? /&lt;class &#x27;(?:\w+\.)*(\w+)&#x27;&gt;/.exec(text)?.[1];
  if (exception === undefined)
    return { code: 'server_error', what: answered, isTransient: TRANSIENT_STATUS.has(status) };
  const error = textAt(body, 'error');
  const what = `made ${product} fail with ${shorten(error ? `${exception}: ${error}` : exception, 400)}`;
  return { code: 'server_error', what, isTransient: TRANSIENT_EXCEPTION.test(exception) };
}

function detailOf(text: string, body: unknown): string {
  const detail = isHtml(text)
    ? /<title>([^<]{0,200})</i.exec(text)?.[1]
    : (textAt(body, 'detail') ?? (body === undefined ? text : JSON.stringify(body)));
  return shorten(detail?.trim() ?? '', 400).replace(/\s+/g, ' ');
}

function textAt(body: unknown, key: string): string | undefined {
  const value = (body as Record<string, unknown> | null | undefined)?.[key];
  return typeof value === 'string' ? value : undefined;
}

function isHtml(text: string): boolean {
  return /^\s*</.test(text);
}

function parseJson(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}
