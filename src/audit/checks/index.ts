import type { Check } from '../check';
import { absentPaths } from './absent-paths';
import { assumptions } from './assumptions';
import { buildTargets } from './build-targets';
import { buildTools } from './build-tools';
import { commandPaths } from './command-paths';
import { constraints } from './constraints';
import { contradictions } from './contradictions';
import { createdPaths } from './created-paths';
import { createdSymbols } from './created-symbols';
import { droppedColumns } from './dropped-columns';
import { fileLists } from './file-lists';
import { foreignFiles } from './foreign-files';
import { dependencies } from './dependencies';
import { lines } from './lines';
import { literals } from './literals';
import { migrations } from './migrations';
import { movedPaths } from './moved-paths';
import { notCheckedOut } from './not-checked-out';
import { order } from './order';
import { outsidePaths } from './outside-paths';
import { parallelTasks } from './parallel-tasks';
import { presentPaths } from './present-paths';
import { proposedCode } from './proposed-code';
import { quotes } from './quotes';
import { saidToExist } from './said-to-exist';
import { scripts } from './scripts';
import { sqlNames } from './sql-names';
import { ripple } from './ripple';
import { stepLinks } from './step-links';
import { symbols } from './symbols';
import { testFilters } from './test-filters';
import { testPaths } from './test-paths';
import { unreadSteps } from './unread-steps';

/** Of two findings of one class on the same words, that of the earlier check stands. */
export const CHECKS: readonly Check[] = [
  movedPaths,
  notCheckedOut,
  presentPaths,
  absentPaths,
  createdPaths,
  migrations,
  outsidePaths,
  foreignFiles,
  symbols,
  createdSymbols,
  lines,
  quotes,
  scripts,
  commandPaths,
  buildTools,
  buildTargets,
  testPaths,
  testFilters,
  sqlNames,
  saidToExist,
  literals,
  dependencies,
  proposedCode,
  ripple,
  droppedColumns,
  order,
  constraints,
  assumptions,
  contradictions,
  stepLinks,
  parallelTasks,
  fileLists,
  unreadSteps,
];
