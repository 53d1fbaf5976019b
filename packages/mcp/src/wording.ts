import {
  type Condition,
  condition,
  print,
  rewordError,
  type Spelling,
  sourcesOf,
  type Text,
} from '@netbox-ts/shared/reword';
import { PRODUCTS, variableOf } from '@netbox-ts/shared/settings/product';
import { NetBoxError, type ProductKey } from 'netbox-ts/live';

const ARGUMENTS = {
  countDistinct: 'count_distinct',
  minPercent: 'min_percent',
  objectId: 'object_id',
  objectType: 'object_type',
  objectTypes: 'object_types',
  prefixLength: 'prefix_length',
};

export interface Wording {
  /** An error's message for a caller of the tools. */
  messageOf(error: unknown): string;
  /** The `warnings` of some reads, each once; nothing if there are none. */
  warningsOf(...reads: { warnings: readonly Text[] }[]): { warnings?: string[] };
}

/** The client's advice in the names of one product's tools and variables. */
export function wordingOf(product: ProductKey = PRODUCTS[0]): Wording {
  const spelling: Spelling = {
    // A model can follow only the advice that names one of these.
    names: {
      getObjects: `${product}_get_objects`,
      getOne: `${product}_get_objects`,
      getById: `${product}_get_object_by_id`,
      search: `${product}_search_objects`,
      objectType: 'object_type',
      cert: `the server's ${variableOf(product, 'CLIENT_CERT')}`,
      ca: `the server's ${variableOf(product, 'CA_BUNDLE')}`,
    },
    // A tool that is built on one of these methods is not known by its name.
    idioms: { getRelated: 'The call', groupBy: 'The call', utilization: 'The call' },
    condition: conditionText,
  };
  return {
    messageOf(error) {
      if (!(error instanceof NetBoxError)) return error instanceof Error ? error.message : String(error);
      return rewordError(error, spelling, ARGUMENTS).message;
    },
    warningsOf(...reads) {
      const all = reads.flatMap(({ warnings }) => sourcesOf(warnings).map((text) => print(text, spelling)));
      return all.length > 0 ? { warnings: [...new Set(all)] } : {};
    },
  };
}

/** `WHERE` is ours alone, so no model knows its form. It is written out as the argument to send. */
function conditionText(example: Condition): string {
  const json = JSON.stringify(example, (_key, value) => (typeof value === 'symbol' ? value.description : value));
  return json.includes('"WHERE":') ? `filters=${json}` : print(condition(example));
}
