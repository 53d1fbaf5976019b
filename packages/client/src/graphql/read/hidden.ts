import { NetBoxError } from '../../errors/netbox-error.js';
import type { Selected } from '../document/selection.js';
import { isLabelOf } from './labels.js';
import type { Prepared } from './prepare.js';
import { remembered } from './remembered.js';

const recall = remembered<boolean>(60_000);

/**
 * The label of a field's type, if the token may not view that type at all. GraphQL answers such a token with no rows,
 * where REST answers 403; asking for an id that no object has makes that cheap.
 */
export async function hiddenLabel(
  { session: { context }, signal }: Prepared,
  { type }: Selected,
): Promise<string | undefined> {
  const label = context.typed.labels.find((each) => isLabelOf(each, type.name.replace(/Type$/, '')));
  const endpoint = label && context.typed.type(label)?.endpoint;
  if (!endpoint) return undefined;
  const isHidden = await recall(context, label, async () => {
    try {
      await context.transport.get(`${endpoint}/0`, [], { signal });
      return false;
    } catch (error) {
      if (!(error instanceof NetBoxError)) throw error;
      // A proxy's 403 has no JSON, and any other failure says nothing about an answer that has already come.
      return error.code === 'forbidden' && error.body !== undefined;
    }
  });
  return isHidden ? label : undefined;
}
