import { NetBoxError } from 'netbox-ts';
import { createClient, graphqlSource, objectTypes } from './netbox/index.js';

async function main(): Promise<void> {
  const read = createClient({ url: 'http://localhost:1' }).count('dcim.site', { filters: { id__in: [1] } as never });
  const code = await read.catch((error: unknown) => error instanceof NetBoxError && error.code);
  console.log(objectTypes.length, code, (await graphqlSource.sdl()).includes('type Query'));
}

void main();
