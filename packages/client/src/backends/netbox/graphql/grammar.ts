import type { Grammar } from '../../common/graphql/grammar.js';
import { fixesByNode, fixInValue } from './advice/document.js';

export const GRAMMAR: Grammar = {
  example: '{ site_list { name } }',
  severalOperations: 'The document has several operations, and NetBox would run the first.',
  aliasLimit: "the limit to the server's GRAPHQL_MAX_ALIASES",
  fixesByNode,
  fixInValue,
};
