import type { Document, Schema } from './document.js';

type List = (string | number)[];

/** Stores each distinct list once. */
export class ListPool {
  readonly lists: List[] = [];
  readonly #indexes = new Map<string, number>();

  add(list: List): number {
    const key = JSON.stringify(list);
    if (!this.#indexes.has(key)) this.#indexes.set(key, this.lists.push(list) - 1);
    return this.#indexes.get(key) as number;
  }
}

/** A schema's choices, without the spellings of "unset". */
export function choicesOf(schema: Schema | undefined): List | undefined {
  const choices = schema?.enum?.filter(
    (choice): choice is string | number =>
      typeof choice === 'number' || (typeof choice === 'string' && choice !== '' && choice !== 'null'),
  );
  return choices?.length ? choices : undefined;
}

/** Many filters carry only the id of their choices; a field with the same id spells them out. */
export function choicesById(document: Document): Map<string, List> {
  const found = new Map<string, List>();
  const visit = (schema: Schema | undefined): void => {
    if (!schema) return;
    const [id, choices] = [schema['x-spec-enum-id'], choicesOf(schema)];
    if (id && choices && !found.has(id)) found.set(id, choices);
    visit(schema.items);
    for (const property of Object.values(schema.properties ?? {})) visit(property);
  };
  for (const schema of Object.values(document.components.schemas)) visit(schema);
  return found;
}
