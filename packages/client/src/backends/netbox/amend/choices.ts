import { inRange } from '@netbox-ts/catalog';
import { isRecord, type Row } from '../../../base/records.js';
import { readList } from '../../../http/lists.js';
import type { Query } from '../../../query/query.js';
import { readDefinitions } from '../instance/definitions.js';
import type { Executor } from '../session.js';
import { idOf } from '../side-query.js';

type Labels = ReadonlyMap<unknown, unknown>;

const labelsByCall = new WeakMap<Executor, Map<string, Promise<Labels>>>();

/** From 4.7 a choice in a custom field is `{ value, label }`. This gives it the other shape, which the caller's types have. */
export async function amendChoices(executor: Executor, { type }: Query, rows: readonly Row[]): Promise<void> {
  const { typed } = executor.backend;
  const wantsLabels = inRange(typed.version, { since: '4.7' });
  const fields = typed.type(type.label)?.customFields?.filter((field) => field.type.endsWith('select')) ?? [];
  for (const { name } of fields) {
    const holders = rows.filter((row) => (row.custom_fields as Row | undefined)?.[name]);
    const labels = wantsLabels && holders.length > 0 ? await labelsOf(executor, name) : undefined;
    const shaped = (choice: unknown): unknown => {
      const value = isRecord(choice) ? choice.value : choice;
      return labels ? { value, label: labels.get(value) ?? value } : value;
    };
    for (const row of holders) {
      const all = row.custom_fields as Row;
      const given = all[name];
      row.custom_fields = { ...all, [name]: Array.isArray(given) ? given.map(shaped) : shaped(given) };
    }
  }
}

function labelsOf(executor: Executor, name: string): Promise<Labels> {
  const known = labelsByCall.get(executor) ?? new Map<string, Promise<Labels>>();
  const labels = known.get(name) ?? readLabels(executor, name);
  labelsByCall.set(executor, known.set(name, labels));
  return labels;
}

async function readLabels({ backend: { transport }, signal }: Executor, name: string): Promise<Labels> {
  const [definition] = await readDefinitions(transport, 'extras/custom-fields', [['name', name]], { signal });
  const set = idOf(definition?.choice_set);
  const path = `extras/custom-field-choice-sets/${set}/choices`;
  const choices = set === null ? [] : await readList(transport, path, [], { signal, mainBranch: true });
  return new Map(choices.map(({ id, display }) => [id, display]));
}
