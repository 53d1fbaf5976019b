import { fileURLToPath } from 'node:url';
import ts from 'typescript';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

export const compilerOptions = () =>
  ts.getParsedCommandLineOfConfigFile(`${ROOT}tsconfig.json`, { noErrorTruncation: false }, ts.sys).options;

/** Type-checks files under the project's settings. Those in `virtual` exist only here. */
export function programOf(files, virtual = new Map(), overrides = {}) {
  const options = { ...compilerOptions(), ...overrides };
  const host = ts.createCompilerHost(options);
  const { readFile, fileExists } = host;
  host.readFile = (path) => virtual.get(path) ?? readFile(path);
  host.fileExists = (path) => virtual.has(path) || fileExists(path);
  return ts.createProgram([...files, ...virtual.keys()], options, host);
}

export function errorsIn(program, path) {
  const file = program.getSourceFile(path);
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
    ({ start, messageText }) => ({
      line: file.getLineAndCharacterOfPosition(start).line,
      message: ts.flattenDiagnosticMessageText(messageText, '\n'),
    }),
  );
}
