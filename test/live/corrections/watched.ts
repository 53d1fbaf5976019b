import { connect } from 'netbox-ts/live';
import { live } from '../netbox.js';

/** A client, and a way to learn what one of its reads warned of and which lists it asked for. */
export async function watchedClient(token = live.token) {
  let warnings: string[] = [];
  let lists: string[] = [];
  const netbox = await connect({
    url: live.url,
    token,
    onWarning: (warning) => warnings.push(warning),
    fetch: (input, init) => {
      const { pathname } = new URL(input instanceof Request ? input.url : input);
      lists.push(pathname.replace(/^.*\/api\/|\/$/g, ''));
      return fetch(input, init);
    },
  });
  async function watch<T>(read: () => Promise<T>): Promise<{ value: T; warnings: string[]; lists: string[] }> {
    [warnings, lists] = [[], []];
    const value = await read();
    return { value, warnings: [...warnings, ...((value as { warnings?: string[] }).warnings ?? [])], lists };
  }
  return { netbox, watch };
}
