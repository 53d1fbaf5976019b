import type { Row } from '../../../base/records.js';
import { addressFigure } from '../../common/utilization/figure.js';
import type { Measure } from '../../common/utilization/reader.js';
import { fillLinks } from '../related/links.js';
import type { Executor } from '../session.js';
import { prefixOf, readContents } from './contents.js';
import { checkPrefixes } from './hidden.js';

/** A container is filled by its child prefixes, a pool by the addresses of its namespace, and a network by both. */
export const prefixes: Measure<Executor> = {
  // Only REST has `display`, and it is far slower than GraphQL. So the name is put together here.
  nameField: 'prefix',
  fields: ['type', 'namespace'],
  async figures(rows, reader) {
    const all = rows.map(prefixOf);
    const contentsOf = await readContents(reader, all, reader.isUnfiltered);
    const figures = all.map((prefix) => addressFigure(contentsOf(prefix)));
    const unfilled = all.filter((_prefix, at) => figures[at]?.free !== 0);
    await checkPrefixes(reader, unfilled, contentsOf);
    await fillLinks(
      reader,
      rows.map(({ namespace }) => namespace),
      ['name'],
    );
    return figures.map((figure, at) => {
      const { prefix, namespace } = rows[at] as Row;
      return { ...figure, display: [prefix, (namespace as Row).name].filter(Boolean).join(': ') };
    });
  },
};
