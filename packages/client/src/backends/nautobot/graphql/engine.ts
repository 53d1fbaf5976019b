export { iterate } from './iterate.js';
export { query } from './query.js';
export { currentSchema } from './schemas.js';
