import { readFileSync, writeFileSync } from 'node:fs';

/** Answers by `<who> <method> <path and query> <body>`. */
export type Recording = Record<string, { status: number; body: unknown }>;

/** Stand-ins for the recorded server and its tokens. Nothing is ever sent to this address. */
export const RECORDED = { url: 'http://netbox.test', token: 'administrator', restrictedToken: 'restricted' };
export const RECORDED_VERSION = '4.3.3';

const fileOf = (name: string): URL => new URL(`${name}.json`, import.meta.url);

export function keyOf(input: Parameters<typeof fetch>[0], init: RequestInit | undefined): string {
  const { pathname, search } = new URL(String(input));
  const who = new Headers(init?.headers).get('authorization')?.split(' ').at(-1);
  return [who, init?.method, pathname + search, init?.body].filter(Boolean).join(' ');
}

/** A `fetch` that answers as NetBox did. A request that was never recorded fails. */
export function replay(name: string): typeof fetch {
  const recording: Recording = JSON.parse(readFileSync(fileOf(name), 'utf8'));
  return async (input, init) => {
    const answer = recording[keyOf(input, init)];
    if (!answer) throw new Error(`Not recorded: ${keyOf(input, init)}. Run npm run record.`);
    return Response.json(answer.body, { status: answer.status });
  };
}

/** One answer to a line, in a fixed order, so that a new recording diffs well. */
export function save(name: string, recording: Recording): void {
  const lines = Object.keys(recording)
    .sort()
    .map((key) => `${JSON.stringify(key)}: ${JSON.stringify(recording[key])}`);
  writeFileSync(fileOf(name), `{\n${lines.join(',\n')}\n}\n`);
}
