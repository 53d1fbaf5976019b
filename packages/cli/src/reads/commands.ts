import { Argument, Command, Option } from 'commander';
import { amount, columns, each, names, positive, seconds, terms, whole } from '../arguments/flags.js';
import { withConnection } from '../connection.js';
import type { Help } from '../help.js';
import { FORMATS, PICTURES } from '../output/format.js';
import type { Streams } from '../output/streams.js';
import type { Read } from './read.js';

const PARTS = ['fields', 'filters', 'relations', 'custom-fields', 'refused', 'related'] as const;

/** The parts of a type's description. */
export type Part = (typeof PARTS)[number];

type Work = (read: Read, ...given: never[]) => Promise<void>;

const FILTERS_HELP = 'key=value or key!=value; dots cross relations, a repeated key is a list, null is unset';
const TYPE_HELP = 'an object type, such as dcim.device, or for short device, ip or vm';
const JSON_FILTERS_HELP = 'more conditions, with OR and NOT; repeatable';
const WHERE_HELP = `
--where takes a path, one of = != > >= < <= in notIn contains startsWith endsWith, and a value. null is unset, @path is
another value of the row, and "double quotes" keep a text as it is. It tests the rows that the filters leave.`;
const FIELDS_HELP = 'columns between commas; dots cross relations, and Heading=path renames one';
const EXPLAIN_HELP = 'show the steps of the read, and do not take them';
const ORDERING_HELP = 'fields or paths to sort by, with - for descending';

const OWN_FORMATS: Readonly<Record<string, { usual?: string; choices?: readonly string[] }>> = {
  graphql: { usual: 'json, or with --all as for get' },
  watch: { usual: 'jsonl', choices: ['jsonl'] },
  topology: { choices: [...FORMATS, ...PICTURES] },
  impact: { usual: 'tree', choices: ['tree', 'json'] },
};

/** The commands that read from the server. Each loads its work, and the client, when it runs. */
export function readCommands(streams: Streams, help: Help): Command[] {
  function withConditions(command: Command): Command {
    const about = `a test of a row's own value that no filter has, such as '${help.where}'; repeatable`;
    return command.option('--where <test>', about, each).option('--filters <json>', JSON_FILTERS_HELP, each);
  }

  function filtered(name: string, description: string): Command {
    const command = new Command(name).description(description).argument('<type>', TYPE_HELP);
    return withConditions(command.argument('[filters...]', FILTERS_HELP)).addHelpText('after', WHERE_HELP);
  }

  /** An action that calls the loaded work with the command's arguments, and then its flags. */
  function action(load: () => Promise<Work>): (this: Command, ...given: unknown[]) => Promise<void> {
    return async function (...given) {
      const [{ runRead }, work] = await Promise.all([import('./read.js'), load()]);
      await runRead(this, streams, (read) => {
        const isType = (at: number): boolean => this.registeredArguments[at]?.name() === 'type';
        const labelled = given.map((each, at) =>
          typeof each === 'string' && isType(at) ? read.typeNamed(each) : each,
        );
        return work(read, ...(labelled as never[]));
      });
    };
  }

  const get = filtered('get', 'List the objects that match: all of them, unless --limit is set.')
    .option('--fields <paths>', FIELDS_HELP, columns)
    .option('--sort, --ordering <fields>', ORDERING_HELP, terms)
    .option('--limit <rows>', 'only the first so many', positive)
    .option('--offset <rows>', 'the rows to skip', whole)
    .option('--explain', EXPLAIN_HELP)
    .action(action(async () => (await import('./get.js')).get));

  const count = filtered('count', 'Count the objects that match, in all or in groups.')
    .option('--by <paths>', `what to group by, such as ${help.path}`, columns)
    .option('--sum <paths>', 'numbers to add up', columns)
    .option('--avg <paths>', 'numbers to find the mean of', columns)
    .option('--min <paths>', 'numbers or times to find the least of', columns)
    .option('--max <paths>', 'numbers or times to find the greatest of', columns)
    .option('--count-distinct <paths>', 'paths whose different values are counted', columns)
    .option('--list <paths>', "paths to list each member's value of", columns)
    .option('--counts <name:filter>', 'also count the members that meet a filter; repeatable', each)
    .option('--min-count <rows>', 'only groups of at least this size; 2 finds duplicates', positive)
    .option('--sort, --ordering <columns>', 'keys or figures to sort by, such as -sum.vcpus (default: -count)', terms)
    .option('--limit <groups>', 'only the first so many groups', positive)
    .option('--offset <groups>', 'the groups to skip', whole)
    .option('--explain', EXPLAIN_HELP)
    .action(action(async () => (await import('./count.js')).count));

  const utilization = filtered('utilization', `Show how full ${help.measured} are.`)
    .option('--measure <what>', 'space, or for a rack power (default: space)')
    .option('--fields <paths>', 'more columns, such as tenant.name', columns)
    .option('--min-percent <percent>', 'only what is at least this full', amount)
    .option('--sort, --ordering <figures>', 'percent, used, size or free (default: -percent)', terms)
    .option('--limit <rows>', 'only the first so many', positive)
    .option('--offset <rows>', 'the rows to skip', whole)
    .action(action(async () => (await import('./utilization.js')).utilization));

  const search = new Command('search')
    .description('Look for a piece of text in several object types at once.')
    .argument('<text...>', 'a name, an address, a serial number, or a part of one')
    .option('--types <types>', 'the object types to ask (default: the common ones)', names)
    .option('--limit <rows>', 'the most rows of each type (default: 10)', positive)
    .option('--partial', 'warn of the types that fail, instead of failing')
    .action(action(async () => (await import('./search.js')).search));

  const changes = withConditions(new Command('changes'))
    .description('Show who changed what, newest first.')
    .usage('[options] [type [id...]] [filters...]')
    .argument(
      '[what...]',
      `a type, ids or filters of its objects, and filters such as user_name=… or ${help.since}=-1d`,
    )
    .option('--fields <paths>', FIELDS_HELP, columns)
    .option('--sort, --ordering <fields>', ORDERING_HELP, terms)
    .option('--limit <rows>', 'only the first so many (default: 50)', positive)
    .addOption(new Option('--all', 'every change that matches').conflicts('limit'))
    .action(action(async () => (await import('./changes.js')).changes));

  const watch = filtered('watch', 'Print what is added, changed and removed among the matches, as JSON lines.')
    .option('--fields <paths>', 'fields and dotted paths between commas (default: whole rows)', names)
    .option('--state <file>', 'go on from this file, and save to it; without one, every row is first printed as added')
    .option('--once', 'refresh once and end, as under cron')
    .option('--every <seconds>', 'the wait between refreshes (default: 30)', seconds)
    .option('--whole-every <seconds>', 'how often all rows are compared (default: 3600)', positive)
    .option('--whole', 'compare all rows in every refresh')
    .action(action(async () => (await import('./watch.js')).watch));

  const topology = withConditions(new Command('topology'))
    .description('Show what the devices that match are connected to.')
    .argument('[filters...]', `on devices: ${FILTERS_HELP}`)
    .addOption(new Option('--kind <kind>', 'default: data').choices(['data', 'power', 'console']))
    .addOption(
      new Option('--view <view>', 'end to end, or cable by cable (default: paths)').choices(['paths', 'cables']),
    )
    .addHelpText('after', WHERE_HELP)
    .action(action(async () => (await import('./topology.js')).topology));

  const impact = withConditions(new Command('impact'))
    .description('Show what goes with a device, a power panel or feed, a circuit or a cable.')
    .usage('[options] <type> <ids... | filters...>')
    .argument('<type>', TYPE_HELP)
    .argument('[what...]', 'ids, or filters that match the objects')
    .action(action(async () => (await import('./impact.js')).impact));

  const related = withConditions(new Command('related'))
    .description("Show a cable trace, a rack's elevation, or what is free in a prefix, range or VLAN group.")
    .usage('[options] <type> <id | filters...> <read>')
    .argument('<type>', TYPE_HELP)
    .argument('[what...]', 'an id, or filters that match one object; then trace, paths, elevation or available-…')
    .option('--limit <rows>', 'the most rows of an available-… read (default: 1000)', positive)
    .option('--prefix-length <length>', 'for available-prefixes, the free blocks of this length', whole)
    .action(action(async () => (await import('./related.js')).related));

  const graphql = new Command('graphql')
    .description('Check a GraphQL query, and run it.')
    .argument('[document]', 'the query, a file that holds it, or - for standard input (the default)')
    .option('--variables <json>', 'its variables')
    .option('--operation-name <name>', 'which operation to run, if it has several')
    .option('--all', 'page through its one root list, and print the rows')
    .action(async (source, flags, command) => {
      const document = await (await import('../arguments/document.js')).readDocument(source, streams.stdin);
      const [{ runRead }, work] = await Promise.all([import('./read.js'), import('./graphql.js')]);
      await runRead(command, streams, (read) => work.graphql(read, document, flags), 'graphql');
    });

  const describe = new Command('describe')
    .description("List the object types, or one type's fields, filters and relations.")
    .argument('[type]', TYPE_HELP)
    .addArgument(new Argument('[part]', 'only this part').choices(PARTS))
    .action(action(async () => (await import('./describe.js')).describe));

  const status = new Command('status')
    .description("Show the server's product, release, plugins and workers.")
    .action(action(async () => (await import('./status.js')).status));

  return [get, count, utilization, search, changes, watch, topology, impact, related, graphql, describe, status].map(
    (command) => reading(command, help),
  );
}

/** Adds what every read takes. */
function reading(command: Command, help: Help): Command {
  const name = command.name() as keyof Help['examples'];
  const { usual = 'table on a terminal, jsonl in a pipe', choices = FORMATS } = OWN_FORMATS[name] ?? {};
  command
    .addOption(new Option('--format <format>', `default: ${usual}`).choices(choices))
    .option('--show-secrets', 'do not mask keys, passwords and other secrets')
    .addHelpText('after', `\nExample:\n  netbox-ts ${name} ${help.examples[name]}`)
    .optionsGroup('Connection:')
    .option('--refresh', `load ${help.name}'s schema again instead of using the cached one`)
    .option('--url <url>', `${help.name}'s address (${help.variable('URL')})`);
  return withConnection(command, help).optionsGroup('Options:');
}
