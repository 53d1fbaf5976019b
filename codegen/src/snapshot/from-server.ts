import { onItsProduct, WIRES } from '@netbox-ts/client/backends/common/which-product';
import { createTransport } from '@netbox-ts/client/http/transport';
import type { CodegenOptions } from '../options.js';
import { snapshotFromNautobot } from './from-nautobot.js';
import { snapshotFromNetBox } from './from-netbox.js';
import { sortedBy } from './openapi.js';
import type { Snapshot } from './snapshot.js';

/** The snapshot of a running NetBox or Nautobot, whichever answers. */
export function snapshotFromServer(options: CodegenOptions): Promise<Snapshot> {
  const { signal: _, onProgress, ...connection } = options;
  return onItsProduct(connection, async (product) => {
    const transport = createTransport(connection, WIRES[product]);
    try {
      onProgress?.(`Asking ${transport.baseUrl} for its version`);
      return inOrder(await (product === 'netbox' ? snapshotFromNetBox : snapshotFromNautobot)(transport, options));
    } finally {
      await transport.close();
    }
  });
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
