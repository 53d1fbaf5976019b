/** A way in which Nautobot answers a valid GraphQL query wrongly. Its arguments have the quirks of REST's filters too. */
export interface NautobotGraphqlQuirk {
  /** The query is refused, is asked in a way that gives the right answer, or fails as `forbidden`. */
  readonly effect: 'refuse' | 'rewrite' | 'forbid';
  readonly reason: string;
  /** The form that works, or what the client does. */
  readonly fix: string;
  readonly proof: {
    readonly query: string;
    /** Every row, an empty list or null, a row twice, pages that lose a row, an object with no fields, or an error. */
    readonly gives: 'everything' | 'nothing' | 'repeats' | 'losesRows' | 'emptyObject' | 'error';
    /** The test user who sends it. Default: an administrator. */
    readonly by?: 'devicesOnly' | 'constrained';
  };
}

const GRANT = 'Use a token that may view it, or leave the field out.';

export const NAUTOBOT_GRAPHQL_QUIRKS = {
  'null-value': {
    effect: 'refuse',
    reason: 'Null, or a variable without a value, would drop the condition.',
    fix: 'Give a value, or leave the argument out.',
    proof: { query: '{devices(name:null){id}}', gives: 'everything' },
  },
  'blank-text': {
    effect: 'refuse',
    reason: 'Blank text would drop the condition.',
    fix: 'Give a value, or leave the argument out.',
    proof: { query: '{devices(name:""){id}}', gives: 'everything' },
  },
  'both-types': {
    effect: 'refuse',
    reason: '`_type` is another name for `type`, and is dropped beside it.',
    fix: 'Keep `type`.',
    proof: { query: '{interfaces(_type:"lag",type:[]){id}}', gives: 'everything' },
  },
  'zero-limit': {
    effect: 'refuse',
    reason: 'Nautobot takes a limit of 0 for no limit, and fails on a negative limit or offset.',
    fix: 'Give a limit of 1 or more and an offset of 0 or more, or leave them out.',
    proof: { query: '{devices(limit:0){id}}', gives: 'everything' },
  },
  'no-id': {
    effect: 'refuse',
    reason: 'Without an id, Nautobot answers null.',
    fix: 'Give an id, or filter the list of that type.',
    proof: { query: '{device{id}}', gives: 'nothing' },
  },
  'undeclared-variable': {
    effect: 'refuse',
    reason: 'The operation does not declare this variable, so Nautobot would ignore it.',
    fix: 'Declare and use it, or leave it out.',
    proof: { query: '{devices{id}}', gives: 'everything' },
  },
  'empty-list': {
    effect: 'rewrite',
    reason: 'An empty list drops the condition.',
    fix: 'Where any of the values would do, it matches no row.',
    proof: { query: '{devices(id:[]){id}}', gives: 'everything' },
  },
  zero: {
    effect: 'rewrite',
    reason: 'The number 0 drops the condition.',
    fix: 'A bound on whole numbers is moved by one. Otherwise REST finds the ids.',
    proof: { query: '{interfaces(mtu__gt:0){id}}', gives: 'everything' },
  },
  'repeated-rows': {
    effect: 'rewrite',
    reason: 'A filter through a join repeats rows.',
    fix: 'Each row is given once, and counts once towards `limit` and `offset`.',
    proof: { query: '{interfaces(vlan:10){id}}', gives: 'repeats' },
  },
  'tied-order': {
    effect: 'rewrite',
    reason: 'Rows that tie in the order change places from page to page.',
    fix: 'A page is cut from one list of ids, and then read by id.',
    proof: { query: 'query($offset:Int){vlans(limit:2,offset:$offset){id}}', gives: 'losesRows' },
  },
  'nested-page': {
    effect: 'rewrite',
    reason: 'On a nested list, `limit` and `offset` are an error, or are ignored.',
    fix: 'The whole list is read, and the client cuts it.',
    proof: { query: '{devices(limit:1){interfaces(limit:1){id}}}', gives: 'error' },
  },
  'uncovered-member': {
    effect: 'rewrite',
    reason: 'A member of a union from which nothing is selected comes as `{}`.',
    fix: 'It gets its `__typename`.',
    proof: { query: '{interfaces(has_cable:true){cable_peer{...on PowerFeedType{id}}}}', gives: 'emptyObject' },
  },
  'hidden-type': {
    effect: 'forbid',
    reason: 'The token may not view this type, and Nautobot answers as if there were no rows.',
    fix: GRANT,
    proof: { query: '{locations{id}}', gives: 'nothing', by: 'devicesOnly' },
  },
  'hidden-row': {
    effect: 'forbid',
    reason: 'It leads to a row that the token may not view, and Nautobot answers as if there were none.',
    fix: GRANT,
    proof: { query: '{locations(name:"Dunmere"){children{id}}}', gives: 'nothing', by: 'constrained' },
  },
} as const satisfies Record<string, NautobotGraphqlQuirk>;
