import type { Verification } from '../../../engine/backend.js';
import { confirmLists, confirmNones } from '../hidden/hidden.js';
import type { Executor } from '../session.js';
import { customFieldNames, customFieldsFor } from './custom-fields.js';
import { explainRejection, tryUnknownChoices } from './rejections.js';
import { reviewFilters } from './review.js';

export const VERIFICATION: Verification = {
  customFields: customFieldsFor,
  customNames: customFieldNames,
  async confirm(executor: Executor, query) {
    await tryUnknownChoices(executor, query);
    return confirmNones(executor, query);
  },
  confirmLists,
  explain: explainRejection,
  review: reviewFilters,
  needs: () => [],
  async amend() {},
};
