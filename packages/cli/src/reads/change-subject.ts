import type { Read } from './read.js';

interface Subject {
  objectType?: string;
  objectId?: unknown[];
}

/**
 * Whose changes the words ask for, and the words that filter the log. After a type come ids of its objects, and filters.
 * A filter that the log does not have is one of that type.
 */
export async function subjectOf(
  read: Read,
  words: readonly string[],
): Promise<{ subject: Subject; logWords: string[] }> {
  const { netbox, product, output, signal } = read;
  const isId = (word: string): boolean => product.ids.pattern.test(word);
  const [first = '', ...rest] = words;
  if (!/^[a-z][\w./-]*$/i.test(first) || isId(first)) return { subject: {}, logWords: [...words] };
  const [{ objectType }, log] = await Promise.all([
    netbox.describe(read.typeNamed(first), { brief: true, signal }),
    netbox.describe(product.changes.type, { signal }),
  ]);
  const ofLog = new Set([...log.filters, ...log.relations, ...log.fields].map(({ name }) => name));
  const keyOf = (word: string): string => word.split(/__|[.!=]/, 1)[0] ?? '';
  const ids = rest.filter(isId);
  const logWords = rest.filter((word) => !isId(word) && ofLog.has(keyOf(word)));
  const ownWords = rest.filter((word) => !isId(word) && !ofLog.has(keyOf(word)));
  if (logWords.some((word) => keyOf(word) === 'id'))
    output.say(`note: id is that of a change. For an object's, write netbox-ts changes ${objectType} ID.`);
  if (ownWords.length === 0) return { subject: { objectType, ...(ids.length > 0 && { objectId: ids }) }, logWords };

  const filters = await read.conditions(objectType, [...ownWords, ...ids.map((id) => `id=${id}`)]);
  const rows = await netbox.getAll(objectType, { filters, fields: ['id'], signal, onWarning: read.warn });
  if (rows.length === 0)
    output.say(`note: No ${objectType} matches now. For one that was deleted or renamed, give its id, or q=NAME.`);
  return { subject: { objectType, objectId: rows.map(({ id }) => id) }, logWords };
}
