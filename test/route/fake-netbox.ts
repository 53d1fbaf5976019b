// Both of NetBox's APIs over interfaces and devices in memory, as far as whole reads use them.

import { readFileSync } from 'node:fs';
import { buildSchema, type GraphQLSchema, graphqlSync } from 'graphql';

export interface Port {
  id: number;
  name: string;
  device: number;
  type: string;
  vrf: number | null;
  created: string;
  /** Slugs, in the order in which REST nests them. */
  tags: string[];
  custom: Record<string, unknown>;
  vlans: number[];
}

export interface Request {
  isGraphql: boolean;
  /** The path and query of a GET, or the body of a POST. */
  text: string;
}

type Filter = Record<string, unknown>;

const ROOT = 'https://netbox.example/';
const LIST = /(?:(\w+): )?(\w+_list)\(filters: \$(\w+)(?:, pagination: \{(.*?)\})?\) \{ (.*?) \}(?= list\d| \}$)/g;

const schemas: Record<string, GraphQLSchema> = {};

export function portOf(id: number): Port {
  const type = id % 1700 === 0 ? 'own-type' : 'virtual';
  // Sorting by name, as NetBox does without a cursor, scatters the ids.
  const name = `eth${(id * 7919) % 10_007}-${id}`;
  const tags = Object.entries({ z: 3, 'a-b': 10, a: 1100, late: 5900 }).flatMap(([slug, each]) =>
    id % each ? [] : slug,
  );
  // Rows that are older than a field have no key for it.
  const custom =
    id % 2
      ? {}
      : {
          note: `n${id}`,
          owner: id % 7 || null,
          seen: `2024-01-02T03:04:05${id % 2000 ? 'Z' : '+00:00'}`,
          peers: id > 3000 ? [2, 1] : [],
        };
  return {
    id,
    name,
    device: (id % 400) + 1,
    type,
    vrf: id % 900 === 0 ? 7 : null,
    created: '2024-01-02T03:04:05',
    tags,
    custom,
    vlans: id % 450 === 0 ? [5, 3] : [],
  };
}

export class FakeNetBox {
  readonly url = ROOT;
  readonly requests: Request[] = [];
  ports: Port[];
  /** Questions about the GraphQL schema, which are not among `requests`. */
  outlineRequests = 0;
  changeOutline = (json: string): string => json;
  /** MAX_PAGE_SIZE. */
  cap = 1000;
  hidesVrfs = false;
  hidesDevices = false;
  /** GraphQL's reading of `i_starts_with`. */
  startsWith = nameStartsWith;
  collation = new Intl.Collator('en', { numeric: true }).compare;
  /** Runs before each answer, and may give another. */
  intercept: (request: Request, init: RequestInit) => Response | undefined | Promise<Response> = () => undefined;
  /** Changes each row that GraphQL sends. */
  distort: (row: Record<string, unknown>) => unknown = (row) => row;

  constructor(
    readonly hasCursor: boolean,
    ids: readonly number[],
  ) {
    this.ports = ids.map(portOf);
  }

  get graphqlRequests(): number {
    return this.requests.filter(({ isGraphql }) => isGraphql).length;
  }

  readonly fetch = async (url: string | URL | globalThis.Request, init: RequestInit = {}): Promise<Response> => {
    const isGraphql = init.method === 'POST';
    const request = { isGraphql, text: isGraphql ? String(init.body) : String(url).slice(ROOT.length) };
    if (request.text.includes('__type(')) return Response.json(this.#outline(JSON.parse(request.text).query));
    this.requests.push(request);
    const other = this.intercept(request, init);
    return other ?? (isGraphql ? this.#graphql(JSON.parse(request.text)) : this.#rest(new URL(String(url))));
  };

  #outline(source: string): unknown {
    this.outlineRequests++;
    const release = this.hasCursor ? '4.6' : '4.3';
    const sdl = () => readFileSync(new URL(`../../schemas/${release}/schema.graphql`, import.meta.url), 'utf8');
    schemas[release] ??= buildSchema(sdl(), { assumeValid: true });
    return JSON.parse(this.changeOutline(JSON.stringify(graphqlSync({ schema: schemas[release], source }))));
  }

  #rest({ pathname, searchParams: given }: URL): Response {
    if (pathname === '/api/status/') {
      return Response.json({
        'netbox-version': this.hasCursor ? '4.6.8' : '4.3.3',
        plugins: { netbox_branching: '1' },
      });
    }
    const isDevices = pathname === '/api/dcim/devices/';
    if (isDevices && this.hidesDevices) return Response.json({ detail: 'No permission.' }, { status: 403 });
    const [ids, devices] = ['id', 'device_id'].map((key) => new Set(given.getAll(key).map(Number))) as Set<number>[];
    if ([...devices].some((id) => id > 5000)) return Response.json({ device_id: ['No such one.'] }, { status: 400 });
    const [after, upTo] = [Number(given.get('id__gt') ?? 0), Number(given.get('id__lte') ?? Infinity)];
    const matches = (port: Port, { id, device } = port): boolean =>
      nameStartsWith(port, given.get('name__isw') ?? '') &&
      (!given.has('q') || id % 3 > 0) &&
      id > after &&
      id <= upTo &&
      (!ids.size || ids.has(id)) &&
      (!devices.size || devices.has(device));
    const found = isDevices
      ? [...(ids.size ? ids : new Set(this.ports.map(({ device }) => device)))]
          .filter((id) => id > after && id <= upTo && (!given.has('q') || id % 10 > 0))
          .sort((a, b) => a - b)
      : this.ports.filter((port) => matches(port));
    if (given.get('ordering') === '-id') found.reverse();
    if (given.get('ordering') === 'name,id') found.sort((a, b) => this.collation(a.name, b.name));
    const offset = Number(given.get('offset'));
    const page = found.slice(offset, offset + Math.min(Number(given.get('limit')), this.cap));
    const fields = given.get('fields')?.split(',');
    const results = page
      .map((each) =>
        typeof each === 'number' ? briefOf('dcim/devices', each) : { ...restRow(each), ...restLists(each) },
      )
      .map((row) => Object.fromEntries(Object.entries(row).filter(([key]) => fields?.includes(key) ?? true)));
    return Response.json({ count: found.length, next: offset + page.length < found.length ? 'more' : null, results });
  }

  #graphql({ query, variables }: { query: string; variables: Record<string, Filter> }): Response {
    const data: Record<string, unknown> = {};
    for (const [, alias, list, variable, paging = '', selection] of query.matchAll(LIST)) {
      const key = alias ?? list;
      const { start, offset = 0, limit = Infinity } = JSON.parse(`{${paging.replace(/[a-z]+/g, '"$&"')}}`);
      const isDevices = list === 'device_list';
      const found = (isDevices ? this.#devices() : this.ports).filter(
        (port) => port.id >= (start ?? 0) && this.#holds(variables[variable] ?? {}, port),
      );
      if (start === undefined) found.sort((a, b) => (a.name < b.name ? -1 : 1));
      const page = found.slice(offset, offset + Math.min(limit, this.hasCursor ? this.cap : Infinity));
      const selected = new Set(selection.split(' '));
      data[key] = page.map((port) =>
        isDevices
          ? { id: String(port.id), display: `No. ${port.id}` }
          : this.distort(
              Object.fromEntries(Object.entries(this.#graphqlRow(port)).filter(([name]) => selected.has(name))),
            ),
      );
    }
    return Response.json({ data });
  }

  #devices(): Port[] {
    const ids = this.hidesDevices ? [] : [...new Set(this.ports.map(({ device }) => device))];
    return ids.sort((a, b) => a - b).map(portOf);
  }

  #holds(filter: Filter, port: Port): boolean {
    const { name, tags, AND } = filter as Record<string, Record<string, Filter>>;
    const { exact, regex } = tags?.slug ?? {};
    if (filter.tagged_vlans || AND?.tagged_vlans) return port.vlans.length > 0 && holds(filter, port);
    if (tags) return port.tags.some((slug) => slug === exact || (regex && new RegExp(regex).test(slug)));
    const start = (name ?? AND?.name)?.i_starts_with;
    return holds(filter, port) && (!start || this.startsWith(port, start));
  }

  #graphqlRow({ id, name, device, type, vrf, created, custom }: Port): Record<string, unknown> {
    const visibleVrf = vrf && !this.hidesVrfs ? { id: String(vrf) } : null;
    return {
      id: String(id),
      name,
      device: { id: String(device) },
      type,
      vrf: visibleVrf,
      created: `${created}+00:00`,
      custom_field_data: custom,
    };
  }
}

function briefOf(endpoint: string, id: number): Record<string, unknown> {
  return { id, url: `${ROOT}api/${endpoint}/${id}/`, display: `No. ${id}` };
}

function nameStartsWith({ name }: Port, start: string): boolean {
  return name.startsWith(start.toLowerCase());
}

function restLists({ tags, vlans, custom: { note = null, owner, seen, peers } }: Port): Record<string, unknown> {
  const tenant = (id: number) => briefOf('tenancy/tenants', id);
  return {
    tags: tags.map((slug) => ({ id: slug.length, slug })),
    tagged_vlans: vlans.map((id) => briefOf('ipam/vlans', id)),
    custom_fields: {
      note,
      owner: owner ? tenant(owner) : null,
      seen: seen?.replace('+00:00', 'Z') ?? null,
      peers: peers?.length ? peers.toSorted().map(tenant) : null,
    },
  };
}

/** The server is an hour ahead of UTC from July on. */
export function restRow({ id, name, device, type, vrf, created }: Port): Record<string, unknown> {
  return {
    id,
    url: `${ROOT}api/dcim/interfaces/${id}/`,
    name,
    device: briefOf('dcim/devices', device),
    type: { value: type, label: `Our ${type}` },
    vrf: vrf && briefOf('ipam/vrfs', vrf),
    created: created >= '2024-07' ? `${created.replace('T03', 'T04')}+01:00` : `${created}Z`,
  };
}

function holds({ AND, OR, id, device, vrf }: Filter, port: Port): boolean {
  const { lte = Infinity, in_list } = (typeof id === 'string' ? { in_list: [id] } : (id ?? {})) as Filter;
  const own =
    port.id <= Number(lte) &&
    (!in_list || setOf(in_list as unknown[]).has(port.id)) &&
    (!device || holds(device as Filter, { ...port, id: port.device })) &&
    (!vrf || port.vrf !== null) &&
    (!AND || holds(AND as Filter, port));
  return own || (OR !== undefined && holds(OR as Filter, port));
}

const sets = new WeakMap<unknown[], Set<number>>();
function setOf(ids: unknown[]): Set<number> {
  if (ids.length === 1) return new Set([Number(ids[0])]);
  return sets.get(ids) ?? (sets.set(ids, new Set(ids.map(Number))).get(ids) as Set<number>);
}
