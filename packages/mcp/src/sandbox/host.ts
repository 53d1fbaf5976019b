import { isRecord, mapValues, type Row } from '@netbox-ts/client/base/records';
import { checkInput } from '@netbox-ts/shared/input-limits';
import { jsonSize } from '@netbox-ts/shared/json-size';
import { refuse } from '@netbox-ts/shared/refuse';
import { print, rewordError, sourcesOf, takingAdvice } from '@netbox-ts/shared/reword';
import { NetBoxError } from 'netbox-ts/live';
import { tooLarge } from '../too-large.js';
import { graphqlLimits } from '../tools/graphql-limits.js';
import type { Call } from '../tools/tool.js';
import { getAllWithin } from './get-all.js';
import { SPECIAL } from './messages.js';
import type { Host } from './sandbox.js';

/** One of the client's reads: how many arguments come before its options, and which callbacks it takes. */
interface Method {
  readonly before: number;
  readonly warns?: true;
  readonly reports?: true;
  /** The client's method that streams its rows, so that a long list is stopped on the way. */
  readonly streams?: 'iterate' | 'iterateGraphql';
}

/** Every read of the client. `watch`, `withToken`, `close` and `graphqlSchema` are left out on purpose. */
const METHODS: ReadonlyMap<unknown, Method> = new Map(
  Object.entries<Method>({
    getObjects: { before: 1 },
    getAll: { before: 1, warns: true, reports: true, streams: 'iterate' },
    getOne: { before: 1, warns: true },
    findOne: { before: 1, warns: true },
    getById: { before: 2, warns: true },
    count: { before: 1, warns: true },
    groupBy: { before: 1, reports: true },
    utilization: { before: 1, reports: true },
    changelogs: { before: 0 },
    changes: { before: 0 },
    topology: { before: 0, reports: true },
    impact: { before: 2, reports: true },
    search: { before: 1 },
    getRelated: { before: 3 },
    describe: { before: 1 },
    explain: { before: 1 },
    objectTypes: { before: 0 },
    status: { before: 0 },
    graphql: { before: 2 },
    iterateGraphql: { before: 2, warns: true, streams: 'iterateGraphql' },
  }),
);

const REFUSED = 'The read was refused.';

/** With these a script could lift its limits, or send a filter on a secret past the checks. */
const SERVERS_OPTIONS = ['limits', 'signal', 'unchecked'];

/** The advice that a script can follow. It cannot raise a limit. */
const NAMES = Object.fromEntries([...METHODS.keys(), 'objectType', 'pageSize'].map((name) => [name, name]));

/** Counting sends a progress report, which would be too much for each row. */
const ROWS_COUNTED_AT_ONCE = 250;

/** Rows take several times the room of their JSON. */
const ANSWER_SHARE_OF_MEMORY = 1 / 4;

/** Answers a script's reads with its caller's client, so with that caller's rights, redaction and budgets. */
export function hostFor(call: Call): Host {
  return {
    name: call.settings.product,
    methods: [...METHODS.keys()] as string[],
    async read(request, signal) {
      try {
        const sent: unknown = JSON.parse(request);
        // The server's thread checks this read, so it may be no larger than a tool's arguments.
        checkInput({ arguments: sent });
        const [name, ...given] = restore(sent) as unknown[];
        return { isError: false, json: await read(call, name, given, signal) };
      } catch (error) {
        // The server has to learn of a revoked token, and any other error may hold what a script must not see.
        if (!(error instanceof NetBoxError) || error.code === 'unauthorized') throw error;
        const { name, code, status } = error;
        const { message, issues } = rewordError(error, { names: NAMES });
        return { isError: true, json: JSON.stringify({ name, code, status, message, issues }) };
      }
    },
  };
}

async function read(call: Call, name: unknown, given: readonly unknown[], signal: AbortSignal): Promise<string> {
  const { netbox, settings, meter, note } = call;
  const method = METHODS.get(name);
  if (!method)
    refuse(
      settings.product ?? 'netbox',
      'It has no such method.',
      `Use one of ${[...METHODS.keys()].join(', ')}.`,
      REFUSED,
    );
  meter.check();
  const warn = takingAdvice((warning) => note(print(warning, { names: NAMES })));
  const options = {
    ...ownOptions(given[method.before]),
    ...(name !== 'objectTypes' && { signal }),
    ...(method.warns && { onWarning: warn }),
    ...(method.reports && meter.watch()),
    // A cut list would make a script's totals wrong, so a longer one is refused instead.
    ...((name === 'graphql' || name === 'iterateGraphql') && { limits: graphqlLimits(settings, true) }),
  };
  const before = Array.from({ length: method.before }, (_, at) => given[at]);
  const mostKb = Math.floor(settings.codeMemoryMb * 1024 * ANSWER_SHARE_OF_MEMORY);
  function checkSize(bytes: number, what: string): void {
    if (bytes <= mostKb * 1024) return;
    const { code, message } = tooLarge(`The read's answer is ${what}`, bytes, mostKb);
    throw new NetBoxError(code, message, { fix: 'Name fewer fields, add filters, or use groupBy.' });
  }

  // With named fields `getAll` has a faster route than `iterate`. Whole rows have none.
  const answer: unknown =
    name === 'getAll' && 'fields' in options
      ? await getAllWithin(netbox, before[0] as string, options, (bytes) => checkSize(bytes, 'over'))
      : await Reflect.apply(netbox[method.streams ?? (name as 'count')], netbox, [...before, options]);

  let size = 0;
  function jsonOf(value: unknown): string {
    size += jsonSize(value);
    checkSize(size, 'at least');
    // JSON has no undefined, which is what findOne gives for no match.
    return JSON.stringify(value) ?? '';
  }

  if (method.streams) {
    const rows: string[] = [];
    for await (const row of answer as AsyncIterable<unknown>) {
      rows.push(jsonOf(row));
      if (!method.reports && rows.length % ROWS_COUNTED_AT_ONCE === 0) meter.add(ROWS_COUNTED_AT_ONCE);
    }
    if (!method.reports) meter.add(rows.length % ROWS_COUNTED_AT_ONCE);
    return `[${rows.join()}]`;
  }
  const pages = (name === 'search' ? Object.values((answer as Row).results as Row) : [Object(answer)]) as Row[];
  if (!method.reports) meter.add(rowsIn(name, pages));
  // A script rarely looks at the warnings, and its author has to see them.
  for (const { warnings } of pages) if (!method.warns && Array.isArray(warnings)) sourcesOf(warnings).forEach(warn);
  return jsonOf(name === 'search' ? withPlainFailures(answer as Row) : answer);
}

function ownOptions(given: unknown = {}): Row {
  if (!isRecord(given)) refuse('options', 'They are not an object.', 'Give one such as { filters: { ... } }.', REFUSED);
  const key = SERVERS_OPTIONS.find((each) => each in given);
  if (key) refuse(key, 'A script may not set this option.', 'Leave it out.', REFUSED);
  return given;
}

/** The rows of an answer's own lists. A read counts as one at least. */
function rowsIn(name: unknown, pages: readonly Row[]): number {
  const lists = pages.flatMap(({ data, results, changes }) =>
    name === 'graphql' ? Object.values(Object(data)) : [results ?? changes],
  );
  return lists.reduce((rows: number, list) => rows + (Array.isArray(list) ? list.length : 0), 0) || 1;
}

/** As JSON, an error would lose its message. */
function withPlainFailures({ results, failures }: Row): Row {
  const plain = (failures as { objectType: string; error: NetBoxError }[]).map(({ objectType, error }) => ({
    objectType,
    error: { code: error.code, message: rewordError(error, { names: NAMES }).message },
  }));
  return { results, failures: plain };
}

function restore(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(restore);
  if (!isRecord(value)) return value;
  if (SPECIAL in value) return value[SPECIAL] === 'undefined' ? undefined : Number(value[SPECIAL]);
  return mapValues(value, restore);
}
