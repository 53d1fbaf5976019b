import { NetBoxError } from '../../base/netbox-error.js';
import { isRecord, type Row } from '../../base/records.js';
import { checkProduct, runningInStatus } from '../../http/products.js';
import type { RequestOptions, Transport } from '../../http/types.js';

/** The server's status and release. It fails if another product answers than the transport is for. */
export async function statusOf(
  transport: Transport,
  options: RequestOptions = {},
): Promise<{ status: Row; version: string }> {
  const { wire, baseUrl } = transport;
  const status = (await transport.get('status', [], { ...options, mainBranch: true })) as Row;
  const running = runningInStatus(status);
  if (!running) {
    const what = `GET ${baseUrl}api/status/ was answered without a ${wire.name} version.`;
    throw new NetBoxError('invalid_response', `${what} Check that the url is the root of ${wire.name}.`);
  }
  checkProduct(wire.name, baseUrl, running);
  return { status, version: running.version };
}

export function versionsOf(listed: unknown): Record<string, string> {
  const entries = isRecord(listed) ? Object.entries(listed) : [];
  return Object.fromEntries(entries.map(([name, version]) => [name, String(version ?? '')]));
}
