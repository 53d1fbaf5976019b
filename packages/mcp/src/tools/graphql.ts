import { NetBoxError } from 'netbox-ts/live';
import type { Settings } from '../settings/settings.js';
import { tooLarge } from '../too-large.js';
import { warningsOf } from '../wording.js';
import { flag, object, required, text } from './arguments.js';
import { defineTool } from './tool.js';

/** How far `confirm` lifts each limit. Cost grows with fields, but multiplies with depth. */
const CEILING_FACTORS = { maxFields: 5, maxDepth: 2 } as const;
type Lifted = keyof typeof CEILING_FACTORS;

/** NetBox pads its JSON, so this much of it may still fit; more is not worth holding in memory. */
const RAW_SIZE_FACTOR = 16;

/** Lower than the client's, because one process checks the queries of all callers. */
const CHECK_LIMITS = { maxDocumentBytes: 30_000, maxConditions: 300, maxValues: 1000 };

export const graphql = defineTool({
  name: 'netbox_graphql',
  description:
    'Run a read-only GraphQL query: for many objects across models, such as every site with its devices and their addresses. For one named object use the other tools, however many models the answer touches. Root lists are named like device_list and are capped; truncated names each list that was cut.',
  arguments: {
    query: required(
      text(
        'Such as { site_list(filters: {name: {i_contains: "ams"}}, pagination: {limit: 20}) { name devices { name } } }',
      ),
    ),
    variables: object('Values of the $variables'),
    confirm: flag('Only to repeat a query that was refused as large'),
  },
  whenTooLarge: 'Select fewer fields, add filters, or lower pagination.limit on each list and go on with offset.',
  async run({ query, variables, confirm = false }, { netbox, settings, signal }) {
    const limits = {
      maxFields: confirm ? ceiling('maxFields', settings) : settings.maxFields,
      maxDepth: confirm ? ceiling('maxDepth', settings) : settings.maxDepth,
      maxRows: settings.maxGraphqlLimit,
      clampRows: true,
      ...CHECK_LIMITS,
      maxResponseBytes: settings.maxResponseKb * 1024 * RAW_SIZE_FACTOR,
    };
    const { data, truncated, ...notes } = await netbox.graphql(query, variables, { limits, signal }).catch((error) => {
      if (error instanceof NetBoxError && error.code === 'response_too_large') {
        throw tooLarge("NetBox's answer is over", limits.maxResponseBytes, settings.maxResponseKb);
      }
      throw withConfirmAdvice(error, confirm, settings);
    });
    return { ...(truncated.length > 0 && { truncated }), ...warningsOf(notes), data };
  },
});

function ceiling(limit: Lifted, settings: Settings): number {
  return settings[limit] * CEILING_FACTORS[limit];
}

/** The client's fix is to change its options, which a model cannot do. */
function withConfirmAdvice(error: unknown, isConfirmed: boolean, settings: Settings): unknown {
  if (!(error instanceof NetBoxError) || !error.issues.some(({ key }) => isLifted(key))) return error;
  const issues = error.issues.map((issue) => {
    if (!isLifted(issue.key)) return issue;
    const lift = `If it must be this large, repeat it with confirm=true, which allows ${ceiling(issue.key, settings)}.`;
    return { ...issue, fix: isConfirmed ? 'That is the ceiling: split the query.' : `Split the query. ${lift}` };
  });
  return new NetBoxError(error.code, 'The query was refused.', { issues });
}

function isLifted(key: string): key is Lifted {
  return Object.hasOwn(CEILING_FACTORS, key);
}
