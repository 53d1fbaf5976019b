import { releaseOf } from '@netbox-ts/catalog';
import { NetBoxError } from '../../base/netbox-error.js';
import { isRecord, type Row } from '../../base/records.js';
import type { RequestOptions, Transport } from '../../http/types.js';

/** Each product, and the module that has its types. */
const MODULES = { NetBox: 'netbox-ts', Nautobot: 'netbox-ts/nautobot' } as const;

/** Another product answers than the client is for. */
export class OtherProduct extends NetBoxError {}

/** The product whose release a status names. */
function productIn(status: unknown): keyof typeof MODULES | undefined {
  const names = Object.keys(MODULES) as (keyof typeof MODULES)[];
  return names.find((name) => isRecord(status) && releaseOf(String(status[`${name.toLowerCase()}-version`])));
}

/** The server's status and release. It fails if another product answers than the transport is for. */
export async function statusOf(
  transport: Transport,
  options: RequestOptions = {},
): Promise<{ status: Row; version: string }> {
  const { wire, baseUrl } = transport;
  const status = (await transport.get('status', [], { ...options, mainBranch: true })) as Row;
  const product = productIn(status);
  if (!product) {
    const what = `GET ${baseUrl}api/status/ was answered without a ${wire.name} version.`;
    throw new NetBoxError('invalid_response', `${what} Check that the url is the root of ${wire.name}.`);
  }
  const version = String(status[`${product.toLowerCase()}-version`]);
  if (product === wire.name) return { status, version };
  const what = `This client is for ${wire.name}, and ${baseUrl} runs ${product} ${version}.`;
  throw new OtherProduct('invalid_config', `${what} Import from '${MODULES[product]}', or check the url.`);
}

export function versionsOf(listed: unknown): Record<string, string> {
  const entries = isRecord(listed) ? Object.entries(listed) : [];
  return Object.fromEntries(entries.map(([name, version]) => [name, String(version ?? '')]));
}
