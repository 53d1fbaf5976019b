import { NetBoxError } from '../errors/netbox-error.js';

export type Data = Record<string, unknown>;

export function dataOf(body: unknown): Data {
  const { data, errors } = (body ?? {}) as { data?: Data; errors?: { message: string }[] };
  if (errors?.length || !data) throw new NetBoxError('graphql_error', errors?.[0]?.message ?? 'No data.');
  return data;
}
