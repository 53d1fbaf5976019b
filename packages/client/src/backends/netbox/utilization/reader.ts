import type { Row } from '../../../base/records.js';
import type { Measure as AnyMeasure, Reader as AnyReader } from '../../common/utilization/reader.js';
import { someOf } from '../amend/warnings.js';
import type { Space } from '../related/space.js';
import type { Executor } from '../session.js';

export { readPages, readWhole } from '../../common/utilization/reader.js';

export type Reader = AnyReader<Executor>;
export type Measure = AnyMeasure<Executor>;

/** Warns of these objects, if there are any. The id tells apart equal prefixes, and racks of the same name. */
export function warnOf(reader: Reader, objects: readonly (Row | Space)[], finding: string, fix = ''): void {
  const names = someOf(objects.map(({ id, display }) => `${display} (id ${id})`));
  if (names) reader.warn(`${finding}: ${names}. ${fix}`.trimEnd());
}
