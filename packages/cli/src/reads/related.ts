import { refuse } from '@netbox-ts/shared/refuse';
import type { Row } from '../output/format.js';
import type { Read } from './read.js';

/** `words` hold the related read's name, and an id or the filters that match one object, in any order. */
export async function related(
  read: Read,
  type: string,
  words: readonly string[],
  { limit, prefixLength }: { limit?: number; prefixLength?: number },
): Promise<void> {
  const { netbox, product, output, signal } = read;
  const ids = words.filter((word) => product.ids.pattern.test(word));
  const conditions = words.filter((word) => word.includes('='));
  const [name, extra] = words.filter((word) => !ids.includes(word) && !conditions.includes(word));
  if (name === undefined || extra !== undefined) {
    const reads = (await netbox.describe(type, { brief: true, signal })).related;
    const fix = `Write netbox-ts related ${type} name=… ${reads.join('|')}, or an id in place of the filter.`;
    refuse('related', 'It needs the name of one read.', reads.length > 0 ? fix : `${type} has none.`);
  }
  const isById = ids.length === 1 && conditions.length === 0;
  const filters = await read.filters(type, isById ? [] : [...ids.map((id) => `id=${id}`), ...conditions]);
  const hasFilters = Object.keys(filters).length > 0;
  if (!isById && !hasFilters) refuse('related', 'It names no object.', 'Give an id, or filters that match one.');
  const asked = { filters: isById ? { AND: [{ id: ids }, filters] } : filters, signal, onWarning: read.warn };
  const { id } = hasFilters ? await netbox.getOne(type, { ...asked, fields: ['id'] }) : { id: ids[0] };

  const answer = await netbox.getRelated(type, id as string, name, { limit, prefixLength, signal });
  read.warnOf(answer);
  await read.names?.addTo(answer.results);
  await output.rows(output.isFlat ? product.related.flatten(name, answer.results) : (answer.results as Row[]));
  if ('reachable' in answer && !answer.reachable)
    output.say('warning: The path reaches no endpoint, or a cable on it is not connected.');
  if (answer.truncated && answer.results.length !== limit)
    output.say(
      `note: There may be more than these ${answer.results.length}. Raise --limit, or ask about a smaller part.`,
    );
}
