import ts from 'typescript';
import { expect, test } from 'vitest';
import { snapshotFromDisk } from '../../codegen/src/snapshot/from-disk.js';
import { modelOf } from '../../codegen/src/snapshot/snapshot.js';
import { ROOT } from './consumer.js';
import { CALLS, clientCalls } from './typed-calls.js';

/** Unlike a time, the count is the same on every machine. */
const BUDGET = 125_000;

test(`${CALLS} calls, with joins among them, type-check within the instantiation budget`, async () => {
  const path = `${ROOT}test/bench/calls.ts`;
  const source = clientCalls(modelOf(await snapshotFromDisk(`${ROOT}schemas/4.3`)));
  const { config } = ts.readConfigFile(`${ROOT}tsconfig.json`, ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === path ? source : ts.sys.readFile(name));
  const program = ts.createProgram([path], options, host);

  const problems = program.getSemanticDiagnostics(program.getSourceFile(path));
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))).toEqual([]);
  expect(program.getInstantiationCount()).toBeGreaterThan(CALLS);
  expect(program.getInstantiationCount()).toBeLessThan(BUDGET);
});
