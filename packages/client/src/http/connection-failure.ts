import { advice, remedy } from '@netbox-ts/catalog';
import { type Failure, shorten } from './failure.js';

const UNTRUSTED = /CERT|UNABLE_TO_VERIFY|INVALID_CA|HOSTNAME_MISMATCH/;
const WANTS_CERTIFICATE = /ALERT_(CERTIFICATE_|BAD_CERTIFICATE|UNKNOWN_CA|HANDSHAKE_FAILURE)/;
/** undici tells a proxy's status only in its message. The last form is Bun's. */
const PROXY_STATUS = /Proxy (?:response \(|Authentication Required \(|refused to open a tunnel: )(\d+)/;
const DEEPEST_CAUSE = 5;

/** Names what `fetch` threw. The error itself is dropped, since a custom `fetch` may have put the request in it. */
export function connectionFailure(
  error: unknown,
  conceal: (text: string) => string,
  product: string,
  proxy?: string,
): Failure {
  const { code, message } = rootCause(error);
  const cause = shorten(conceal(message.includes(code) ? message : `${code}: ${message}`).trim(), 200);
  const throughProxy = proxy && proxyFailure(proxy, code, cause);
  if (throughProxy) return throughProxy;
  if (code.startsWith('ERR_OSSL_')) {
    return { code: 'invalid_config', what: `could not use the client certificate (${cause}). Is the key its own?` };
  }
  if (WANTS_CERTIFICATE.test(code)) {
    const fix = advice`If it wants a client certificate, pass one that it trusts as ${remedy('pass', 'cert', 'cert, with its key')}.`;
    return { code: 'tls', what: `was turned away by the server in TLS (${code}).`, fix };
  }
  if (UNTRUSTED.test(code)) {
    const fix = advice`For a private certificate authority, pass its certificate as ${remedy('pass', 'ca')}; check the host's name too.`;
    return { code: 'tls', what: `met a certificate that is not trusted (${cause}).`, fix };
  }
  // Bun gives this one code for every handshake that fails.
  if (code === 'EPROTO') {
    const fix = advice`If ${product} speaks plain HTTP, begin the url with http://. If it wants a client certificate, pass one as ${remedy('pass', 'cert', 'cert, with its key')}.`;
    return { code: 'tls', what: `failed in TLS (${code}).`, fix };
  }
  if (/^ERR_(SSL|TLS)_/.test(code)) {
    return {
      code: 'tls',
      what: `failed in TLS (${code}). If ${product} speaks plain HTTP, begin the url with http://.`,
    };
  }
  // Node's fetch has time limits of its own, which a longer timeout does not lift.
  if (/^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(code)) {
    return { code: 'timeout', what: `was given up by the runtime (${cause}). Ask for fewer rows or fields.` };
  }
  if (code === 'ENOTFOUND') return { code: 'network', what: `found no such host (${cause}). Check the url.` };
  if (code === 'ECONNREFUSED') {
    return { code: 'network', what: `was refused a connection (${cause}). Is ${product} running?`, isTransient: true };
  }
  return { code: 'network', what: `failed before the answer was complete (${cause}).`, isTransient: true };
}

/** With a proxy, the only connection that the client opens is the one to the proxy. */
function proxyFailure(proxy: string, code: string, cause: string): Failure | undefined {
  if (code === 'ENOTFOUND' || code === 'ECONNREFUSED') {
    return {
      code: 'network',
      what: `could not reach the proxy ${proxy} (${cause}).`,
      isTransient: code === 'ECONNREFUSED',
    };
  }
  const status = Number(PROXY_STATUS.exec(cause)?.[1]);
  return status ? proxyRefusal(proxy, status) : undefined;
}

export function proxyRefusal(proxy: string, status: number): Failure {
  const fix =
    status === 407 || status === 401
      ? "Check the user and password in the proxy's address."
      : 'Check that it may reach the server.';
  return { code: 'network', what: `was answered ${status} by the proxy ${proxy}. ${fix}`, isTransient: status >= 500 };
}

function rootCause(error: unknown): { code: string; message: string } {
  let root = error;
  for (let depth = 0; depth < DEEPEST_CAUSE && root instanceof Error; depth++) {
    const inner: unknown = root instanceof AggregateError ? root.errors[0] : root.cause;
    if (!(inner instanceof Error)) break;
    root = inner;
  }
  if (!(root instanceof Error)) return { code: '', message: String(root) };
  return { code: 'code' in root && typeof root.code === 'string' ? root.code : '', message: root.message };
}

export function loginFailure(proxy: string): Failure {
  const fix = "Check the user and password in the proxy's address, and then the token.";
  return { code: 'unauthorized', what: `was answered 401 by the proxy ${proxy}, or by a server behind it. ${fix}` };
}
