export * from './catalog.js';
export type * from './model.js';
export * from './version.js';
