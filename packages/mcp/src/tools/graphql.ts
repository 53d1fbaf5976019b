import { NetBoxError, type Product } from 'netbox-ts/live';
import type { Settings } from '../settings/settings.js';
import { tooLarge } from '../too-large.js';
import { flag, object, required, text } from './arguments.js';
import { CEILING_FACTORS, graphqlLimits } from './graphql-limits.js';
import { defineTool, type Tool } from './tool.js';

export function graphql(product: Product): Tool {
  return defineTool(product, {
    name: 'graphql',
    description:
      'Run a GraphQL query, if the other tools cannot say it. Lists are capped; truncated names each that was cut.',
    arguments: {
      query: required(text(product.hints.graphqlQuery)),
      variables: object(),
      confirm: flag('Only to repeat a query that was refused as large'),
    },
    whenTooLarge: `Select fewer fields, add filters, or lower ${product.hints.graphqlPaging} on each list and go on with offset.`,
    needsGraphql: true,
    async run({ query, variables, confirm = false }, call) {
      const { netbox, settings, signal } = call;
      const limits = { ...graphqlLimits(settings, confirm), clampRows: true };
      const { data, truncated, ...notes } = await netbox
        .graphql(query, variables, { limits, signal })
        .catch((error) => {
          if (error instanceof NetBoxError && error.code === 'response_too_large') {
            throw tooLarge(`${product.name}'s answer is over`, limits.maxResponseBytes, settings.maxResponseKb);
          }
          throw withConfirmAdvice(error, confirm, settings);
        });
      return { ...(truncated.length > 0 && { truncated }), ...call.warningsOf(notes), data };
    },
  });
}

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
