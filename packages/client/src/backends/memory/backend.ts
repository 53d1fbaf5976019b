import type { CustomField } from '@netbox-ts/catalog';
import type { Backend } from '../../engine/backend.js';
import { memorySource, type TestTable } from './source.js';

/**
 * Rows in memory, under the model, the ids and the secrets of the product that they stand in for. They are only a few of
 * the world's rows, so side reads on them would prove nothing, and they are taken as they are.
 */
export function memoryBackend<B extends Backend>(
  product: B,
  tables: ReadonlyMap<string, TestTable>,
  customFields: readonly CustomField[],
): B {
  const own: Partial<Backend> = {
    customFields: async () => customFields,
    contentTypeIds: async (labels) => new Map(labels.map((label) => [label, label])),
    abilities: { ...product.abilities, takesWrites: false },
    source: () => memorySource(tables),
    verification: undefined,
  };
  return { ...product, ...own };
}
