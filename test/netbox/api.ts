export interface Server {
  url: string;
  token: string;
}

export interface RawResponse<Body> {
  status: number;
  /** Parsed when it is JSON, else the text. */
  body: Body;
}

/** Plain fetch with the token. `path` is relative to the server's root: `api/dcim/sites/?x=1`. */
export async function send<Body = unknown>(
  server: Server,
  path: string,
  init: RequestInit = {},
): Promise<RawResponse<Body>> {
  const headers = new Headers(init.headers);
  // Every version takes this keyword, for either token generation.
  const defaults = { authorization: `Token ${server.token}`, accept: 'application/json' };
  for (const [name, value] of Object.entries(defaults)) {
    if (!headers.has(name)) headers.set(name, value);
  }
  if (typeof init.body === 'string' && !headers.has('content-type')) {
    headers.set('content-type', 'application/json');
  }
  // A redirect could carry a write to a server other than the one that was checked.
  const response = await fetch(`${rootUrl(server.url)}/${path.replace(/^\//, '')}`, {
    redirect: 'manual',
    ...init,
    headers,
  }).catch((error: Error) => {
    // fetch's own message is only "fetch failed".
    if (!(error.cause instanceof Error)) throw error;
    throw new Error(`No answer from ${new URL(server.url).host}: ${error.cause.message}`, { cause: error });
  });
  const text = await response.text();
  const isJson = text !== '' && response.headers.get('content-type')?.includes('json');
  return { status: response.status, body: isJson ? JSON.parse(text) : text } as RawResponse<Body>;
}

/** The body of a request that must succeed. */
export async function call<Body>(server: Server, method: string, path: string, data?: unknown): Promise<Body> {
  const payload = data instanceof FormData ? data : (JSON.stringify(data) ?? null);
  const { status, body } = await send<Body>(server, path, { method, body: payload });
  if (status >= 300) {
    throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body).slice(0, 1500)}`);
  }
  return body;
}

/** The URL without a trailing slash or `/api`. */
export function rootUrl(url: string): string {
  return url
    .trim()
    .replace(/\/+$/, '')
    .replace(/\/api$/, '');
}

/** The server's release, and how many workers run its background jobs. */
export async function readStatus(server: Server): Promise<{ version: string; workers: number }> {
  const status = await call<{ 'netbox-version': string; 'rq-workers-running': number }>(server, 'GET', 'api/status/');
  return { version: status['netbox-version'], workers: status['rq-workers-running'] };
}
