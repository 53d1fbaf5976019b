import type { CustomField } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../../base/netbox-error.js';
import { isRecord } from '../../../../base/records.js';
import { SharedLoad } from '../../../../base/shared-load.js';
import { readList } from '../../../../http/lists.js';
import { rowId } from '../../ids.js';
import { loadCustomFields } from '../../instance/custom-fields.js';
import type { Session } from '../../session.js';
import { type Data, valuesAt } from '../answer.js';
import { everyField, type Selected } from '../document/selection.js';
import type { Words } from '../quirks.js';
import type { Prepared } from './prepare.js';

const LIFETIME = 60_000;
const IDS_IN_A_URL = 150;

/** By token. */
const definitions = new WeakMap<
  Session,
  SharedLoad<{ fields: CustomField[]; hidden: string[] }, Session['transport']>
>();

/** The ids in an answer's custom fields that name no object. NetBox leaves an id there when its object is deleted. */
export async function deletedObjects(query: Prepared, data: Data): Promise<{ field: Selected; words: Words }[]> {
  const { session, signal } = query;
  const numbers = everyField(query.roots)
    .filter(({ field }) => field.name === 'custom_fields')
    .flatMap((field) => [...numbersIn(valuesAt(data, field.path))].map(([name, ids]) => ({ field, name, ids })));
  if (numbers.length === 0) return [];
  const load =
    definitions.get(session) ??
    new SharedLoad((transport, own) => loadCustomFields(transport, { signal: own }), LIFETIME);
  definitions.set(session, load);
  const found = numbers.map(async ({ field, name, ids }) => {
    try {
      const { fields } = await load.get(session.transport, signal);
      const type = fields.find((each) => each.name === name)?.target;
      const missing = type ? await missingIds(query, type, [...ids]) : [];
      return type && missing.length > 0 ? [{ field, words: { name, type, ids: missing.join(', ') } }] : [];
    } catch (error) {
      // A side read that fails, as on a token's rights, says nothing about an answer that has already come.
      if (error instanceof NetBoxError) return [];
      throw error;
    }
  });
  return (await Promise.all(found)).flat();
}

/** The whole numbers that each custom field holds, which are all that can be ids. */
function numbersIn(rows: readonly unknown[]): Map<string, Set<number>> {
  const numbers = new Map<string, Set<number>>();
  for (const [name, value] of rows.filter(isRecord).flatMap(Object.entries)) {
    for (const id of [value].flat().filter(Number.isInteger))
      numbers.set(name, (numbers.get(name) ?? new Set()).add(id));
  }
  return numbers;
}

async function missingIds({ session, signal }: Prepared, label: string, ids: readonly number[]): Promise<number[]> {
  const endpoint = session.typed.type(label)?.endpoint;
  if (!endpoint) return [];
  const missing = new Set(ids);
  for (let at = 0; at < ids.length; at += IDS_IN_A_URL) {
    const named = ids.slice(at, at + IDS_IN_A_URL).map((id) => ['id', String(id)] as const);
    const rows = await readList(session.transport, endpoint, [...named, ['fields', 'id'], ['ordering', 'id']], {
      signal,
    });
    for (const row of rows) missing.delete(rowId(row));
  }
  return [...missing];
}
