export type { Changes, ChoiceChange, SchemaDiff, TypeChanges } from './diff/compare.js';
export { diff } from './diff/diff.js';
export { formatDiff } from './diff/format.js';
export { type GenerateOptions, generate } from './generate.js';
export type { CodegenOptions } from './options.js';
export { type CodegenResult, type PullOptions, pull } from './pull.js';
