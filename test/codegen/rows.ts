import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from './compile.js';

interface Reader {
  getObjects(type: string, options: object): Promise<{ results: object[]; nextOffset: number | null }>;
}

/** What one call of `getObjects` gave, over all its pages. */
export interface Read {
  type: string;
  options: object;
  rows: object[];
}

/** Every row of a type: whole, brief, and through two selections that cover its fields between them. */
export async function readEveryForm(client: Reader, type: string): Promise<Read[]> {
  const read = async (options: object): Promise<Read> => {
    const rows: object[] = [];
    for (let offset: number | null = 0; offset !== null; ) {
      const page = await client.getObjects(type, { ...options, limit: 200, offset });
      rows.push(...page.results);
      offset = page.nextOffset;
    }
    return { type, options, rows };
  };
  const whole = await read({});
  if (!whole.rows[0]) return [whole];
  const fields = Object.keys(whole.rows[0]);
  const halves = [0, 1].map((half) => ({ fields: fields.filter((_, index) => index % 2 === half) }));
  const reads = [whole];
  for (const options of [{ brief: true }, ...halves]) reads.push(await read(options));
  return reads;
}

/**
 * Where rows differ from the type that the module gives to the call that read them. Each row is compiled as a literal
 * of that type, so a missing field, an undeclared one and a wrong value are all errors, at any depth.
 */
export function typeErrors(reads: Read[], module: string, folder: string): string[] {
  const lines = [
    { call: '', code: `import { createClient } from ${JSON.stringify(module)}; const netbox = createClient();` },
    ...reads.flatMap(({ type, options, rows }, index) =>
      [
        `const page${index} = await netbox.getObjects(${JSON.stringify(type)}, ${JSON.stringify(options)});`,
        // In one block, the compiler would trace each assignment back through all the earlier ones.
        ...rows.map((row) => `() => { page${index}.results[0] = ${JSON.stringify(row)}; };`),
      ].map((code) => ({ call: `${type} ${Object.keys(options)}`, code })),
    ),
  ];
  const file = join(folder, 'rows.ts');
  writeFileSync(file, lines.map(({ code }) => code).join('\n'));
  // Named by the call, so that a fault is told once and not for each row.
  const errors = compile([file]).map((error) =>
    error.replace(/^rows\.ts:(\d+)/, (_, line) => lines[line - 1]?.call ?? ''),
  );
  return [...new Set(errors)];
}
