import { releaseOf } from '@netbox-ts/catalog';
import { NetBoxError } from '../base/netbox-error.js';
import type { Row } from '../base/records.js';

/** Each product, and the module that has its types. */
const MODULES = { NetBox: 'netbox-ts', Nautobot: 'netbox-ts/nautobot' } as const;

/** What a server runs. */
export interface Running {
  readonly name: keyof typeof MODULES;
  readonly version: string;
}

/** Another product answers than the client is for. */
export class OtherProduct extends NetBoxError {
  constructor(
    wanted: string,
    baseUrl: string,
    readonly running: Running,
  ) {
    const what = `This client is for ${wanted}, and ${baseUrl} runs ${running.name} ${running.version}.`;
    super('invalid_config', `${what} Import from '${MODULES[running.name]}', or check the url.`);
  }
}

/** Throws if the server is known to run another product than the wanted one. */
export function checkProduct(wanted: string, baseUrl: string, running: Running | undefined): void {
  if (running && running.name !== wanted) throw new OtherProduct(wanted, baseUrl, running);
}

export function runningInStatus(status: unknown): Running | undefined {
  return (Object.keys(MODULES) as Running['name'][])
    .map((name) => ({ name, version: String((status as Row | undefined)?.[`${name.toLowerCase()}-version`]) }))
    .find(({ version }) => releaseOf(version));
}

/**
 * Both products send `API-Version`, even with a 403. Nautobot's is below 4. So is an old NetBox's, but only NetBox also
 * sends a request id and varies its answer by language.
 */
export function runningInHeaders(headers: Headers): Running | undefined {
  const version = headers.get('api-version') ?? '';
  const marks = [headers.has('x-request-id'), /language/i.test(headers.get('vary') ?? '')];
  if (/^[1-3]\.\d+$/.test(version)) return { name: marks.includes(false) ? 'Nautobot' : 'NetBox', version };
  return /^\d+\.\d+$/.test(version) && marks.includes(true) ? { name: 'NetBox', version } : undefined;
}

/** For a request that only asks who answers. A refusal has shown that in its headers, and an outage has not. */
export function unlessAnswered(error: unknown): void {
  if (!(error instanceof NetBoxError && error.status && error.status < 408)) throw error;
}
