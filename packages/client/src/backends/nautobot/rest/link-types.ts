import { endpointAt, type TypeModel } from '@netbox-ts/catalog';
import { isRecord, type Row } from '../../../base/records.js';

/**
 * Nautobot 2.4 gives some links that cannot be written, such as a port's `cable`, the type of the row that holds them.
 * Their URLs are right, so this corrects the types by those, in place.
 */
export function correctLinkTypes({ label, endpoint, fields, model }: TypeModel, row: Row): void {
  for (const [name, value] of Object.entries(row)) {
    const kind = fields.get(name)?.kind;
    for (const link of kind === 'object' || kind === 'list' ? [value].flat() : []) {
      if (!isRecord(link) || link.object_type !== label) continue;
      const at = endpointAt(link.url);
      if (at !== endpoint)
        link.object_type = model.labels.find((each) => model.catalog.types[each]?.endpoint === at) ?? label;
    }
  }
}
