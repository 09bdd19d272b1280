import type { Check } from './check';
import { droppedColumns } from './code/dropped-columns';
import { addedMembers } from './code/added-members';
import { proposedCode } from './code/proposed-code';
import { ripple } from './code/ripple';
import { absentPaths } from './paths/absent-paths';
import { createdPaths } from './paths/created-paths';
import { foreignFiles } from './paths/foreign-files';
import { movedPaths } from './paths/moved-paths';
import { notCheckedOut } from './paths/not-checked-out';
import { outsidePaths } from './paths/outside-paths';
import { presentPaths } from './paths/present-paths';
import { unreadSteps } from './paths/unread-steps';
import { assumptions } from './plan/assumptions';
import { constraints } from './plan/constraints';
import { contradictions } from './plan/contradictions';
import { defaultExports } from './plan/default-exports';
import { fileLists } from './plan/file-lists';
import { order } from './plan/order';
import { parallelTasks } from './plan/parallel-tasks';
import { stepLinks } from './plan/step-links';
import { buildTargets } from './project/build-targets';
import { buildTools } from './project/build-tools';
import { commandPaths } from './project/command-paths';
import { dependencies } from './project/dependencies';
import { migrations } from './project/migrations';
import { saidToExist } from './project/said-to-exist';
import { scripts } from './project/scripts';
import { sqlNames } from './project/sql-names';
import { testFilters } from './project/test-filters';
import { testPaths } from './project/test-paths';
import { versions } from './project/versions';
import { workspaceDependencies } from './project/workspace-dependencies';
import { chains } from './symbols/chains';
import { createdSymbols } from './symbols/created-symbols';
import { grantedNames } from './symbols/granted';
import { literals } from './symbols/literals';
import { symbols } from './symbols/symbols';
import { lines } from './text/lines';
import { listedEntries } from './text/listed';
import { quotes } from './text/quotes';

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
  grantedNames,
  symbols,
  chains,
  createdSymbols,
  lines,
  quotes,
  listedEntries,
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
  workspaceDependencies,
  versions,
  proposedCode,
  addedMembers,
  ripple,
  droppedColumns,
  order,
  constraints,
  assumptions,
  defaultExports,
  contradictions,
  stepLinks,
  parallelTasks,
  fileLists,
  unreadSteps,
];
