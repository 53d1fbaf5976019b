// Declarations are written once, as CommonJS, which both kinds of module may import. That halves the package, and
// gives a program that mixes the two kinds one set of types.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import ts from 'typescript';

/**
 * These hold only types, so each is its own declaration. The package exports them below `types/`, so that a user's own
 * declarations can name a row.
 */
const TYPE_FILES = ['schema', 'objects', 'graphql'];

/** A generated module needs no inference, so it skips the bundling of declarations, which is slow at this size. */
export async function writeVersionDeclarations(name: string): Promise<void> {
  const read = (file: string): Promise<string> => readFile(`generated/${name}/${file}.ts`, 'utf8');
  const write = (file: string, text: string): Promise<void> =>
    writeFile(`dist/${name}/${file}.d.cts`, text.replace(/(from '\.\/\w+)\.js'/g, "$1.cjs'"));
  await mkdir(`dist/${name}`, { recursive: true });
  for (const file of TYPE_FILES) await write(file, `${await read(file)}\nexport {};\n`);

  const { outputText, diagnostics: [problem] = [] } = ts.transpileDeclaration(await read('index'), {});
  if (problem) throw new Error(`generated/${name}: ${ts.flattenDiagnosticMessageText(problem.messageText, '\n')}`);
  await write('index', outputText);
  await writeFile(`dist/${name}.d.cts`, `export * from './${name}/index.cjs';\n`);
}

export async function writeEsmDeclarations(entries: string[]): Promise<void> {
  for (const name of entries) await writeFile(`dist/${name}.d.ts`, `export * from './${name}.cjs';\n`);
}
