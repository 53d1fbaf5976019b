import { createNautobotModel } from '@netbox-ts/catalog/nautobot';
import { buildNautobotCatalog } from '@netbox-ts/catalog/nautobot/build';
import { orIfForbidden } from '../../../base/forbidden.js';
import { DescribedInstance, type Describer, type InstanceSettings } from '../../common/instance.js';
import type { KnownReleases } from '../../common/served-type.js';
import { loadObjectTypes, loadOpenApi, loadOutline, loadRelease } from './load.js';

export const KNOWN_RELEASES: KnownReleases = { since: '2.4', until: '3.4', inWords: '2.4 to 3.3' };

const DESCRIBER: Describer = {
  release: (transport, signal) => loadRelease(transport, { signal }),
  async catalog(transport, { version, plugins }, signal) {
    const [openapi, outline, objectTypes] = await Promise.all([
      loadOpenApi(transport, { signal }),
      loadOutline(transport, { signal }),
      orIfForbidden(loadObjectTypes(transport, { signal }), []),
    ]);
    const catalog = buildNautobotCatalog(openapi, outline, { netboxVersion: version, plugins, objectTypes });
    // Without the list of types, the labels of an app's types are guesses.
    return { catalog, isWhole: objectTypes.length > 0 };
  },
  createModel: createNautobotModel,
};

export function nautobotInstance(settings: InstanceSettings): DescribedInstance {
  return new DescribedInstance(DESCRIBER, settings);
}
