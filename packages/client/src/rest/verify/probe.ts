import type { CustomField, TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../errors/netbox-error.js';
import type { Transport } from '../../http/types.js';
import { isRow } from '../raw-page.js';
import { ask } from './ask.js';

const NUL = '\0';
/** Which of these NetBox rejects tells whether the field is filtered at all, and as what. */
const TRIALS = { '': NUL, __ic: NUL, __gt: NUL, __gte: '1', __lt: '1.5', __lte: '2000-01-01T00:00:01Z' };

/** Works out, from how NetBox treats its filters, a custom field whose definition the token may not read. */
export async function probeCustomField(
  transport: Transport,
  type: TypeModel,
  name: string,
  signal: AbortSignal | undefined,
): Promise<CustomField | undefined> {
  const key = `cf_${name}`;
  const field = (kind: string, filterLogic: CustomField['filterLogic'] = 'exact'): CustomField => ({
    name,
    type: kind,
    filterLogic,
    objectTypes: [type.label],
  });
  const rejected = await rejectedKeys(transport, type, key, signal);
  const rejects = (suffix: keyof typeof TRIALS): boolean => rejected.includes(key + suffix);
  if (rejects('__ic')) return field('text');
  if (rejects('__gt') && !rejects('__gte')) return field(rejects('__lt') ? 'integer' : 'decimal');
  if (rejects('__gt')) return field(rejects('__lte') ? 'date' : 'datetime');
  if (rejects('')) return field('text', 'loose');

  // A boolean filter rejects nothing. But no row is both true and false, unless the key is ignored.
  const [yes, no] = await Promise.all(
    ['true', 'false'].map((value) => ask(transport, type, [[key, value]], { signal })),
  );
  const first = yes?.results[0]?.id;
  if (first !== no?.results[0]?.id) return field('boolean');
  return first === undefined && (await ask(transport, type, [], { signal })).count !== 0 ? field('boolean') : undefined;
}

async function rejectedKeys(
  transport: Transport,
  type: TypeModel,
  key: string,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  try {
    await ask(
      transport,
      type,
      Object.entries(TRIALS).map(([suffix, value]) => [key + suffix, value]),
      { signal },
    );
    return [];
  } catch (error) {
    if (error instanceof NetBoxError && error.status === 400 && isRow(error.body)) return Object.keys(error.body);
    throw error;
  }
}

/** Every row names the custom fields of its type, whoever reads it. */
export async function customFieldNames(
  transport: Transport,
  type: TypeModel,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  const { results } = await ask(transport, type, [], { fields: ['custom_fields'], signal });
  return Object.keys(results[0]?.custom_fields ?? {});
}
