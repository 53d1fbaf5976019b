/** Query parameters in order; a key may repeat. */
export type UrlParameters = readonly (readonly [key: string, value: string])[];

/** What differs between products on the wire. */
export interface Wire {
  /** In capitals, it begins the names of the product's variables, such as `NETBOX_URL`. */
  readonly name: string;
  /** Below the server's root. */
  readonly graphqlPath: string;
  /** Another variable that can name the server which the product's token is for. */
  readonly otherUrlName?: string;
}

export interface RequestOptions {
  signal?: AbortSignal | undefined;
  /** Milliseconds; replaces the client's time limit for this request. */
  timeout?: number | undefined;
  /** Replaces the client's cap on the response for this request. */
  maxResponseBytes?: number | undefined;
  /** Leaves out the branch header, for what describes the instance itself. */
  mainBranch?: boolean | undefined;
  withoutToken?: boolean | undefined;
}

export interface GraphqlRequest {
  query: string;
  variables?: Record<string, unknown> | undefined;
  operationName?: string | undefined;
}

/** The only way to the server: it can send a GET, and a POST to the GraphQL endpoint, and nothing else. */
export interface Transport {
  readonly wire: Wire;
  /** The server's root with a trailing slash, without `api/`. */
  readonly baseUrl: string;
  readonly branch: string | undefined;
  /** How many requests may be under way at once; further ones wait their turn. */
  readonly concurrency: number;
  /** The time limits of one request and of the OpenAPI document, in milliseconds. */
  readonly timeout: number;
  readonly schemaTimeout: number;
  /** The parsed JSON at `path`, which is below `/api/` and has no outer slashes: `dcim/sites/1`. */
  get(path: string, query?: UrlParameters, options?: RequestOptions): Promise<unknown>;
  /** The parsed JSON of a 200 answer, `errors` included. */
  postGraphql(request: GraphqlRequest, options?: RequestOptions): Promise<unknown>;
  /** How many more bytes the request line could take; negative when `get` would refuse it. */
  spareUrlBytes(path: string, query: UrlParameters): number;
  /** What a one-way function makes of the token, which tells tokens apart without showing them. */
  digestOfToken(digest: (token: string) => string): string;
  /** Shares the connections, and has its own allowance of concurrent requests. */
  withToken(token: string): Transport;
  close(): Promise<void>;
}

/** How to reach NetBox. */
export interface TransportOptions {
  /** NetBox's address, with or without `/api`; in a browser also a path, such as `/netbox`. Default: `NETBOX_URL`. */
  url?: string | undefined;
  /** An API token of either generation. Default: `NETBOX_TOKEN`. */
  token?: string | undefined;
  /** Milliseconds for one request, body included. Default: 60,000. */
  timeout?: number | undefined;
  /** Milliseconds for NetBox's OpenAPI document, which is slow to build. Default: `timeout` if given, else 180,000. */
  schemaTimeout?: number | undefined;
  /** Further attempts after a 429, a transient 5xx or a broken connection. Default: 2. */
  retries?: number | undefined;
  /** Requests under way at once. Default: 4. */
  concurrency?: number | undefined;
  /** The largest response, in bytes. Default: 128 MiB. */
  maxResponseBytes?: number | undefined;
  /** The longest request line, in bytes. Default: 4,094, which is gunicorn's limit. */
  maxUrlBytes?: number | undefined;
  /** PEM text of the certificate authorities to trust. */
  ca?: string | undefined;
  /** `false` turns off the check of NetBox's certificate. */
  verifyTls?: boolean | undefined;
  /** PEM text of a client certificate, for a server that asks for one. Needs `key`. */
  cert?: string | undefined;
  /** PEM text of the client certificate's private key, without a passphrase. */
  key?: string | undefined;
  /**
   * An HTTP proxy, such as `http://user:password@proxy:3128`; `false` to go direct; or `{ env: process.env }` to follow
   * `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. Default: `NETBOX_PROXY`.
   */
  proxy?: string | false | { env: Readonly<Record<string, string | undefined>> } | undefined;
  /** Sent with every request. */
  headers?: Record<string, string> | undefined;
  /** The schema id of a branch to read; needs the branching plugin. */
  branch?: string | undefined;
  /** Replaces the global `fetch`. */
  fetch?: typeof globalThis.fetch | undefined;
}
