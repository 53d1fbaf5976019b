import { refuse } from '@netbox-ts/shared/refuse';
import { NetBoxError } from 'netbox-ts/live';
import { impactTree } from '../output/impact-tree.js';
import type { Read } from './read.js';

export async function impact(
  read: Read,
  type: string,
  words: readonly string[],
  { format }: { format?: string },
): Promise<void> {
  const { netbox, output, signal } = read;
  const answer = await netbox.impact(type, await idsOf(read, type, words), {
    signal,
    onProgress: output.progress.onProgress,
  });
  read.warnOf(answer);
  const { warnings: _, ...rest } = answer;
  await (format === 'json' ? output.value(rest) : output.text(impactTree(answer)));
}

/** No match is an error, since an empty answer would read as "nothing depends on it". */
async function idsOf(read: Read, type: string, words: readonly string[]): Promise<(number | string)[]> {
  const { netbox, product, signal, warn } = read;
  const ids = words.flatMap((word) => word.split(',')).filter((word) => product.ids.pattern.test(word));
  const filters = await read.filters(
    type,
    words.filter((word) => !word.split(',').every((part) => product.ids.pattern.test(part))),
  );
  const hasFilters = Object.keys(filters).length > 0;
  if (hasFilters === words.some((word) => product.ids.pattern.test(word.split(',')[0] as string)))
    refuse(
      type,
      'It needs either ids or filters.',
      `Name what fails, as in: impact ${type} name=….`,
      'The read was refused.',
    );
  if (!hasFilters) return ids;
  const rows = await netbox.getAll(type, { filters, fields: ['id'], signal, onWarning: warn });
  if (rows.length === 0) throw new NetBoxError('not_found', `No ${type} that this token can see matches.`);
  return rows.map(({ id }) => id as number | string);
}
