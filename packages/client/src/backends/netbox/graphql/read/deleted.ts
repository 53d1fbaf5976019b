import type { CustomField } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../../base/netbox-error.js';
import { isRecord } from '../../../../base/records.js';
import { SharedLoad } from '../../../../base/shared-load.js';
import { type Data, valuesAt } from '../../../common/graphql/answer.js';
import { everyField } from '../../../common/graphql/document/selection.js';
import { rowId } from '../../ids.js';
import { loadCustomFields } from '../../instance/custom-fields.js';
import { restSource } from '../../rest/source.js';
import type { Session } from '../../session.js';
import { findingsOn } from '../check/lists.js';
import type { Finding } from '../quirks.js';
import { rowsByRest } from '../rows/read.js';
import type { Prepared } from './prepare.js';

const LIFETIME = 60_000;

/** By token. */
const definitions = new WeakMap<Session, SharedLoad<CustomField[], Session['transport']>>();

/** The ids in an answer's custom fields that name no object. NetBox leaves an id there when its object is deleted. */
export async function deletedObjects(query: Prepared, data: Data): Promise<Finding[]> {
  const { session, signal } = query;
  const numbers = everyField(query.roots)
    .filter(({ field }) => field.name === 'custom_fields')
    .flatMap((field) => [...numbersIn(valuesAt(data, field.path))].map(([name, ids]) => ({ field, name, ids })));
  if (numbers.length === 0) return [];
  const load =
    definitions.get(session) ??
    new SharedLoad(async (transport, own) => (await loadCustomFields(transport, { signal: own })).fields, LIFETIME);
  definitions.set(session, load);
  const found = numbers.map(async ({ field, name, ids }) => {
    try {
      const fields = await load.get(session.transport, signal);
      const type = fields.find((each) => each.name === name)?.target;
      const missing = type ? await missingIds(query, type, [...ids]) : [];
      if (!type || missing.length === 0) return [];
      return findingsOn(field, 'deletedObject', query.quirks, { name, type, ids: missing.join(', ') });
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
  const type = session.typed.type(label);
  if (!type) return [];
  const found = new Set((await rowsByRest(restSource(session.transport), type, ids, ['id'], signal)).map(rowId));
  return ids.filter((id) => !found.has(id));
}
