import type { Row } from '@netbox-ts/client/base/records';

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
