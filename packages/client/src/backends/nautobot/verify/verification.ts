import type { Verification } from '../../../engine/backend.js';
import { confirmLists, confirmNones } from '../hidden/hidden.js';
import { loadCustomFields } from '../instance/custom-fields.js';
import type { Executor } from '../session.js';

export const VERIFICATION: Verification = {
  async customFields({ backend, signal }: Executor) {
    return { fields: (await loadCustomFields(backend.transport, { signal })).fields, warnings: [] };
  },
  customNames: async () => [],
  confirm: confirmNones,
  confirmLists,
  explain: async (_executor: Executor, _queries, error) => error,
  review: async () => [],
  needs: () => [],
  async amend() {},
};
