import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

function run(suite: 'host' | 'browser', file: string) {
  const args = ['--import', 'tsx', join(__dirname, '../editor/run.ts'), suite, join(__dirname, file)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stdout + stderr);
  return stdout.trimEnd();
}

export const editor = async () => `${run('host', 'editor-lenses.ts')}\n${run('browser', 'editor-jobs.ts')}`;
export const editorMemory = async () => run('host', 'editor-memory.ts');
