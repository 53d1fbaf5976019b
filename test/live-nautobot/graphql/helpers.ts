import type { ConnectOptions, LiveClient } from 'netbox-ts/live';
import { client } from '../client.js';
import { live, raw } from '../nautobot.js';

interface Answer {
  data?: Record<string, unknown>;
  errors?: unknown[];
}

/** What Nautobot itself answers to a query. */
export async function rawGraphql(query: string, variables = {}, token = live.token): Promise<Answer> {
  return (await raw<Answer>('graphql/', { method: 'POST', body: JSON.stringify({ query, variables }), token })).body;
}

/** A client whose GraphQL schema is loaded, and the paths of the requests that it sends from then on. */
export async function watchedClient(options: ConnectOptions = {}): Promise<{ nautobot: LiveClient; sent: string[] }> {
  const sent: string[] = [];
  const nautobot = await client({
    ...options,
    fetch(input, init) {
      sent.push(new URL(input instanceof Request ? input.url : input).pathname);
      return fetch(input, init);
    },
  });
  await nautobot.graphqlSchema();
  sent.length = 0;
  return { nautobot, sent };
}
