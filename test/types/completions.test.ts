import ts from 'typescript';
import { expect, test } from 'vitest';
import { compilerOptions, ROOT } from './compiler.js';

const PATH = `${ROOT}test/types/editor.ts`;
const HEAD = "import { createClient } from 'netbox-ts';\nconst netbox = createClient();\n";
let source = '';

const editor = ts.createLanguageService({
  ...ts.sys,
  useCaseSensitiveFileNames: () => true,
  getScriptFileNames: () => [PATH],
  getScriptVersion: (path) => (path === PATH ? source : ''),
  getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(path === PATH ? source : ts.sys.readFile(path)),
  getCompilationSettings: compilerOptions,
  getDefaultLibFileName: ts.getDefaultLibFilePath,
});

test.each([
  ['{ filters: { | } }', ['name__ic', 'OR', 'WHERE', 'interfaces']],
  ["{ filters: { status: '|' } }", ['active', 'planned']],
  ['{ filters: { site: { | } } }', ['region', 'facility']],
  ['{ filters: { interfaces: { some: { | } } } }', ['cabled']],
  ['{ filters: { OR: [{ | }] } }', ['serial']],
  ["{ fields: ['|'] }", ['serial']],
  ['{ include: { | } }', ['site', 'interfaces']],
  ["{ include: { site: { fields: ['|'] } } }", ['facility']],
  ['{ filters: { WHERE: { | } } }', ['interface_count', 'site']],
  ['{ filters: { WHERE: { interface_count: { | } } } }', ['gt', 'isNull']],
  ["{ fields: ['name', '|'] }", ['serial']],
  ["{ fields: ['name', 'site.|'] }", ['site.region', 'site.facility']],
  ["{ ordering: '|' }", ['serial']],
  ["{ ordering: ['-site.reg|'] }", ['-site.region']],
  ['{ include: { interfaces: { | } } }', ['fields', 'ordering', 'limit']],
])('an editor completes %s', (options, names) => {
  const text = `${HEAD}netbox.getAll('dcim.device', ${options});`;
  source = text.replace('|', '');
  const offered = editor.getCompletionsAtPosition(PATH, text.indexOf('|'), {})?.entries.map(({ name }) => name);
  expect(offered).toEqual(expect.arrayContaining(names));
});
