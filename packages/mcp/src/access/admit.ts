import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Settings } from '../settings/settings.js';
import { type Caller, callerOf } from './caller.js';
import type { Verdicts } from './verdicts.js';

export type Admission = { readonly caller: Caller } | { readonly rejection: string; readonly detail?: string };

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'];

/** Decides whose rights an HTTP request has. Fails when that needs the API, and the API gives no verdict. */
export async function admit(
  headers: IncomingHttpHeaders,
  { token, authToken }: Pick<Settings, 'token' | 'authToken'>,
  verdicts: Pick<Verdicts, 'rejection'>,
  product: string,
): Promise<Admission> {
  // The API's own keyword may stand for Bearer, or after it when the token was pasted with it.
  const bearer = /^(?:(?:bearer|token)\s+)+(.+)$/i.exec(headers.authorization?.trim() ?? '')?.[1];
  if (token !== undefined && authToken !== undefined) {
    if (bearer !== undefined && isSame(bearer, authToken)) return { caller: callerOf(token) };
    return { rejection: "Send this server's MCP_AUTH_TOKEN in the header Authorization: Bearer <token>." };
  }
  if (bearer !== undefined) {
    const caller = callerOf(bearer);
    const detail = await verdicts.rejection(caller);
    // The detail names the API's address, so it is for the log and not for someone without a token.
    return detail === undefined ? { caller } : { rejection: `${product} does not accept this token.`, detail };
  }
  // A proxy on this machine would otherwise carry the shared token beyond loopback.
  const isDirect = PROXY_HEADERS.every((name) => headers[name] === undefined);
  if (token !== undefined && headers.authorization === undefined && isDirect) return { caller: callerOf(token) };
  return { rejection: `Send your ${product} API token in the header Authorization: Bearer <token>.` };
}

function isSame(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(callerOf(a).id), Buffer.from(callerOf(b).id));
}
