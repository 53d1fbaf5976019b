import { NetBoxError, PRODUCT } from 'netbox-ts/live';
import type { Settings } from '../settings/settings.js';
import { tooLarge } from '../too-large.js';
import { warningsOf } from '../wording.js';
import { flag, object, required, text } from './arguments.js';
import { CEILING_FACTORS, graphqlLimits } from './graphql-limits.js';
import { defineTool } from './tool.js';

export const graphql = defineTool({
  name: 'netbox_graphql',
  description:
    'Run a GraphQL query, if the other tools cannot say it. Lists are capped; truncated names each that was cut.',
  arguments: {
    query: required(text(PRODUCT.hints.graphqlQuery)),
    variables: object(),
    confirm: flag('Only to repeat a query that was refused as large'),
  },
  whenTooLarge: 'Select fewer fields, add filters, or lower pagination.limit on each list and go on with offset.',
  async run({ query, variables, confirm = false }, { netbox, settings, signal }) {
    const limits = { ...graphqlLimits(settings, confirm), clampRows: true };
    const { data, truncated, ...notes } = await netbox.graphql(query, variables, { limits, signal }).catch((error) => {
      if (error instanceof NetBoxError && error.code === 'response_too_large') {
        throw tooLarge(`${PRODUCT.name}'s answer is over`, limits.maxResponseBytes, settings.maxResponseKb);
      }
      throw withConfirmAdvice(error, confirm, settings);
    });
    return { ...(truncated.length > 0 && { truncated }), ...warningsOf(notes), data };
  },
});

/** The client's fix is to change its options, which a model cannot do. */
function withConfirmAdvice(error: unknown, isConfirmed: boolean, settings: Settings): unknown {
  if (!(error instanceof NetBoxError) || !error.issues.some(({ key }) => isLifted(key))) return error;
  const issues = error.issues.map((issue) => {
    if (!isLifted(issue.key)) return issue;
    const ceiling = graphqlLimits(settings, true)[issue.key];
    const lift = `If it must be this large, repeat it with confirm=true, which allows ${ceiling}.`;
    return { ...issue, fix: isConfirmed ? 'That is the ceiling: split the query.' : `Split the query. ${lift}` };
  });
  return new NetBoxError(error.code, 'The query was refused.', { issues });
}

function isLifted(key: string): key is keyof typeof CEILING_FACTORS {
  return Object.hasOwn(CEILING_FACTORS, key);
}
