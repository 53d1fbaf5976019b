export { iterate } from './iterate/iterate.js';
export { query } from './query.js';
export { currentSchema } from './schemas.js';
