import { NetBoxError } from './netbox-error.js';

/** For a side question that a token may lack the right to ask. */
export async function orIfForbidden<T, U>(work: Promise<T>, fallback: U): Promise<T | U> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof NetBoxError && error.code === 'forbidden') return fallback;
    throw error;
  }
}
