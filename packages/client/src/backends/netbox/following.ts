// These load on their first call, and apart from the rest, since few pages use them.
export { changes } from './methods/changes.js';
export { watch } from './methods/watch.js';
