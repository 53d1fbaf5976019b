import { checkDotted } from './paths/fields.js';
import { checkSort } from './paths/sort.js';
import type { PathChecks } from './scope.js';
import { checkWhere } from './where/check.js';

export const PATH_CHECKS: PathChecks = { checkWhere, checkDotted, checkSort };
