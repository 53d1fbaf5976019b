export { type Changes, type ChoiceChange, diff, type SchemaDiff, type TypeChanges } from './diff/diff.js';
export { formatDiff } from './diff/format.js';
export { type GenerateOptions, generate } from './generate.js';
export type { CodegenOptions } from './options.js';
export { type CodegenResult, type PullOptions, pull } from './pull.js';
export type { Product } from './snapshot/product.js';
