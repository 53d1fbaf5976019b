import { createModel } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import { refuse } from '../../../base/options.js';
import { SharedLoad } from '../../../base/shared-load.js';
import type { Transport } from '../../../http/types.js';
import { DescribedInstance, type Describer, HOUR, type InstanceSettings, type Server } from '../../common/instance.js';
import { loadContentTypes, loadObjectTypes, loadOpenApi, loadStatus } from './load.js';

const BRANCHING_PLUGIN = 'netbox_branching';
const NO_BRANCHING = {
  key: 'branch',
  reason: 'This NetBox lacks the branching plugin, so it would ignore the branch and answer from main.',
  fix: 'Leave the option out.',
};

const DESCRIBER: Describer = {
  release: (transport, signal) => loadStatus(transport, { signal }),
  async catalog(transport, { version, plugins }, signal) {
    const [openapi, objectTypes] = await Promise.all([
      loadOpenApi(transport, { signal }),
      orIfForbidden(loadObjectTypes(transport, version, { signal }), []),
    ]);
    // Parsing the document and building the catalog each keep the process busy, so other work runs between them.
    await new Promise((resolve) => setTimeout(resolve));
    const { buildCatalog } = await import('@netbox-ts/catalog/build');
    // Without the list of types some labels are guesses.
    const isWhole = objectTypes.length > 0;
    return { catalog: buildCatalog(openapi, { netboxVersion: version, plugins, objectTypes }), isWhole };
  },
  createModel,
};

/** What is known of one NetBox whatever the token: its release, its schema and its object types. */
export class Instance extends DescribedInstance {
  readonly #branch: string | undefined;
  readonly #contentTypes = new SharedLoad(async (transport: Transport, signal) => {
    const { version } = await this.release(transport, signal);
    return new Map((await loadContentTypes(transport, version, { signal })).map(({ label, id }) => [label, id]));
  }, HOUR);

  constructor(settings: InstanceSettings & { branch: string | undefined }) {
    super(DESCRIBER, settings);
    this.#branch = settings.branch;
  }

  override serverFor(transport: Transport): (signal?: AbortSignal) => Promise<Server> {
    const server = super.serverFor(transport);
    if (!this.#branch) return server;
    return async (signal) => {
      if (!(BRANCHING_PLUGIN in (await this.release(transport, signal)).plugins)) refuse('The read', [NO_BRANCHING]);
      return server(signal);
    };
  }

  async contentTypeIds(
    transport: Transport,
    labels: readonly string[],
    signal?: AbortSignal,
  ): Promise<ReadonlyMap<string, number>> {
    const ids = await this.#contentTypes.get(transport, signal, transport.timeout);
    if (labels.every((label) => ids.has(label))) return ids;
    this.#contentTypes.forget();
    return this.#contentTypes.get(transport, signal, transport.timeout);
  }
}
