export type Row = Record<string, unknown>;

export function isRecord(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function mapValues(row: Readonly<Row>, change: (value: unknown, key: string) => unknown): Row {
  return Object.fromEntries(Object.entries(row).map(([key, value]) => [key, change(value, key)]));
}

export function pick(row: Readonly<Row>, keeps: (value: unknown, key: string) => boolean): Row {
  return Object.fromEntries(Object.entries(row).filter(([key, value]) => keeps(value, key)));
}

export function isEmpty(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length === 0;
  return value === null || value === undefined || value === '';
}
