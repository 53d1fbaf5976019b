import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** TypeScript's complaints about `files`, which may import the package by its public names. */
export function compile(files: string[]): string[] {
  const { config } = ts.readConfigFile(`${root}tsconfig.json`, ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const program = ts.createProgram(files, { ...options, typeRoots: [`${root}node_modules/@types`] });
  return files.flatMap((name) => {
    const file = program.getSourceFile(name);
    if (!file) return [`${name} is missing`];
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((problem) => {
      const { line } = file.getLineAndCharacterOfPosition(problem.start ?? 0);
      const culprit = file.text.slice(problem.start, (problem.start ?? 0) + Math.min(problem.length ?? 0, 40));
      const message = ts.flattenDiagnosticMessageText(problem.messageText, ' ').slice(0, 600);
      return `${basename(name)}:${line + 1} ${culprit}: ${message}`;
    });
  });
}
