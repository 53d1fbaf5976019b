import { OtherProduct } from '@netbox-ts/client/backends/common/status';
import { WIRE } from '@netbox-ts/client/backends/nautobot/instance/load';
import { baseUrlOf } from '@netbox-ts/client/http/base-url';
import { createTransport } from '@netbox-ts/client/http/transport';
import type { CodegenOptions } from '../options.js';
import { snapshotFromNautobot } from './from-nautobot.js';
import { snapshotFromNetBox } from './from-netbox.js';
import { sortedBy } from './openapi.js';
import type { Snapshot } from './snapshot.js';

/** The snapshot of a running NetBox or Nautobot. Its status tells which it is. */
export async function snapshotFromServer(options: CodegenOptions): Promise<Snapshot> {
  const isNautobot = expectsNautobot(options.url);
  try {
    return await snapshotOf(isNautobot, options);
  } catch (error) {
    if (error instanceof OtherProduct && options.url !== undefined) return snapshotOf(!isNautobot, options);
    throw error;
  }
}

/** Each product's token is in a variable of its own, so the product must be guessed before the first request. */
function expectsNautobot(url: string | undefined): boolean {
  const [netbox, netboxToken, nautobot, nautobotToken] = ['NETBOX', 'NAUTOBOT'].flatMap((product) =>
    ['URL', 'TOKEN'].map((name) => process.env[`${product}_${name}`]?.trim()),
  );
  if (url === undefined) return !netbox && !!(nautobot || (nautobotToken && !netboxToken));
  if (nautobot && baseUrlOf(nautobot, 'NAUTOBOT_URL') === baseUrlOf(url, 'url')) return true;
  return !nautobot && !!nautobotToken && !netbox && !netboxToken;
}

async function snapshotOf(isNautobot: boolean, options: CodegenOptions): Promise<Snapshot> {
  const { signal: _, onProgress, ...connection } = options;
  const transport = createTransport(connection, isNautobot ? WIRE : undefined);
  try {
    onProgress?.(`Asking ${transport.baseUrl} for its version`);
    return inOrder(await (isNautobot ? snapshotFromNautobot : snapshotFromNetBox)(transport, options));
  } finally {
    await transport.close();
  }
}

/** The same server must give the same bytes, in whatever order it lists things. */
function inOrder(snapshot: Snapshot): Snapshot {
  const { netboxVersion, plugins = {}, objectTypes = [], customFields = [] } = snapshot.facts;
  const facts = {
    netboxVersion,
    plugins: Object.fromEntries(sortedBy(Object.entries(plugins), ([name]) => name)),
    objectTypes: sortedBy(objectTypes, (type) => type.label),
    customFields: sortedBy(customFields, ({ name, type, far }) => `${name} ${type} ${far?.side}`).map((field) => ({
      ...field,
      objectTypes: field.objectTypes.toSorted(),
    })),
  };
  return { ...snapshot, facts };
}
