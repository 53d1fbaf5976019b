// Declarations are written once, as CommonJS, which both kinds of module may import. That halves the package, and
// gives a program that mixes the two kinds one set of types.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import ts from 'typescript';

const DECLARING_FILES = ['index', 'schema', 'objects', 'graphql'];

/** A generated module needs no inference, so it skips the bundling of declarations, which is slow at this size. */
export async function writeVersionDeclarations(name: string): Promise<void> {
  await mkdir(`dist/${name}`, { recursive: true });
  for (const file of DECLARING_FILES) {
    const fileName = `generated/${name}/${file}.ts`;
    const { outputText, diagnostics } = ts.transpileDeclaration(await readFile(fileName, 'utf8'), { fileName });
    const [problem] = diagnostics ?? [];
    if (problem) throw new Error(`${fileName}: ${ts.flattenDiagnosticMessageText(problem.messageText, '\n')}`);
    await writeFile(`dist/${name}/${file}.d.cts`, outputText.replace(/(from '\.\/\w+)\.js'/g, "$1.cjs'"));
  }
  await writeFile(`dist/${name}.d.cts`, `export * from './${name}/index.cjs';\n`);
}

export async function writeEsmDeclarations(entries: string[]): Promise<void> {
  for (const name of entries) await writeFile(`dist/${name}.d.ts`, `export * from './${name}.cjs';\n`);
}
