import { ADDRESSES } from './addresses.js';
import { BROKEN } from './broken.js';
import { DROPPED } from './dropped.js';
import { FAILURES } from './failures.js';
import { JSON_FILTERS } from './json.js';
import { LISTS } from './lists.js';
import { LOGIC } from './logic.js';
import type { GraphqlQuirk, QuirkEntry } from './quirk.js';
import { RELATIONS } from './relations.js';
import { VALUES } from './values.js';

export { NOT_FOUND } from './failures.js';
export type * from './quirk.js';

/** Every known quirk of NetBox's GraphQL API. A condition is refused by the first that matches it. */
export const GRAPHQL_QUIRKS: readonly GraphqlQuirk[] = [
  ...DROPPED,
  ...BROKEN,
  ...RELATIONS,
  ...LOGIC,
  ...JSON_FILTERS,
  ...ADDRESSES,
  ...VALUES,
  ...LISTS,
  ...FAILURES,
].map(withEffect);

export const ALWAYS_DROPPED: readonly GraphqlQuirk[] = DROPPED.map(withEffect);

/** The enums to which an instance can add values with FIELD_CHOICES, so that no bundled schema lists them all. */
export const EXTENSIBLE_ENUM =
  /^((?!Link|DataSource|CustomField)\w+Status|\w+Airflow|CircuitPriority|CoolingSourceType|JournalEntryKind|VirtualMachineStartOnBoot)Enum$/;

function withEffect(entry: QuirkEntry): GraphqlQuirk {
  return { effect: 'error' in entry.match ? 'explain' : 'refuse', ...entry };
}
