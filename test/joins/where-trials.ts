type Row = Record<string, unknown>;

/** What a field's value is to a `WHERE`: a choice is its value, and a related row its id. */
function itemsOf(value: unknown): unknown[] {
  const items = [value].flat().map((item) => (item as Row | null)?.value ?? (item as Row | null)?.id ?? item);
  return items.length > 0 ? items : [null];
}

/** For each field but JSON, a test of a value that some row has, or else for null, with the ids that each must give. */
export function whereTrials(fields: readonly { name: string; kind: string }[], rows: readonly Row[]) {
  return fields.flatMap(({ name, kind }) => {
    const idsWith = (wanted: unknown, has = true): unknown[] =>
      rows.filter((row) => itemsOf(row[name]).includes(wanted) === has).map(({ id }) => id);
    const value = rows.flatMap((row) => itemsOf(row[name])).find((item) => item !== null);
    if (kind === 'json' || typeof value === 'object') return [];
    return value === undefined
      ? { WHERE: { [name]: { isNull: true } }, ids: idsWith(null) }
      : { WHERE: { [name]: { not: value } }, ids: idsWith(value, false) };
  });
}
