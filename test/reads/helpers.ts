import { NetBoxError } from 'netbox-ts';
import { expect } from 'vitest';

/** The `NetBoxError` that a call must end in. */
export async function failureOf(call) {
  const outcome = await call.then(
    (value) => ({ value }),
    (error) => error,
  );
  expect(outcome).toBeInstanceOf(NetBoxError);
  return outcome;
}

/** One field of every matching row, sorted. */
export async function valuesOf(netbox, type, filters, field = 'name') {
  return (await netbox.getAll(type, { filters, fields: [field] })).map((row) => row[field]).sort();
}
