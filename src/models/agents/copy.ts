import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cached, once } from '../../base/collections';
import { megabytes } from '../../base/limits';
import type { Redactor } from '../../base/redact';
import { type Codebase, textOf } from '../../codebase/codebase';

const MAX_FILES = 50_000;
const MAX_BYTES = 256 * 1024 * 1024;
/** Codex would take this folder for its own configuration. */
const LEFT_OUT = /^\.codex\//i;

interface Copy {
  readonly folder: Promise<string>;
  readonly filled: Promise<void>;
  readonly stop: AbortController;
  users: number;
}

const WHOLLY = { recursive: true, force: true, maxRetries: 3 };
const copies = new Map<Codebase | undefined, Copy>();
const folders = new Set<string>();
/** For a window that is closed in mid-review. */
const removeAtExit = once(() => process.once('exit', () => folders.forEach((folder) => rmSync(folder, WHOLLY))));

/** Only its owner can enter it. */
export async function temporaryFolder(): Promise<string> {
  const folder = await mkdtemp(join(await realpath(tmpdir()), 'planproof-agent-'));
  removeAtExit();
  folders.add(folder);
  return folder;
}

/** One that cannot be removed now is tried again at exit. */
export async function removeFolder(folder: string): Promise<void> {
  await rm(folder, WHOLLY).then(
    () => folders.delete(folder),
    () => undefined,
  );
}

/**
 * Runs `work` in a folder with the codebase's text files, redacted: no ignored file, link or git history.
 * Work that overlaps shares one copy, made with the first one's redactor, and the last to end removes it.
 */
export async function inRedactedCopy<Result>(
  codebase: Codebase | undefined,
  redactor: Redactor,
  signal: AbortSignal,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const copy = cached(copies, codebase, () => {
    const [folder, stop] = [temporaryFolder(), new AbortController()];
    return {
      folder,
      stop,
      users: 0,
      filled: folder.then((path) => codebase && fill(path, codebase, redactor, stop.signal)),
    };
  });
  copy.users += 1;
  try {
    await Promise.race([copy.filled, new Promise((resolve) => signal.addEventListener('abort', resolve))]);
    signal.throwIfAborted();
    return await work(await copy.folder);
  } finally {
    if (--copy.users === 0) {
      copies.delete(codebase);
      copy.stop.abort();
      await copy.filled.catch(() => undefined);
      await copy.folder.then(removeFolder, () => undefined);
    }
  }
}

async function fill(folder: string, codebase: Codebase, redactor: Redactor, signal: AbortSignal): Promise<void> {
  const { files } = await codebase.tree();
  if (files.length > MAX_FILES) throw new Error(`the workspace has more than ${MAX_FILES} files to copy`);
  const made = new Map<string, Promise<unknown>>();
  let bytes = 0;
  for (const path of files.filter((file) => !LEFT_OUT.test(file))) {
    signal.throwIfAborted();
    const text = await textOf(codebase, path);
    if (text === undefined) continue;
    if ((bytes += text.length) > MAX_BYTES)
      throw new Error(`the workspace has more than ${megabytes(MAX_BYTES)} of text to copy`);
    const target = join(folder, path);
    await cached(made, dirname(target), () => mkdir(dirname(target), { recursive: true }));
    await writeFile(target, redactor.text(text, path));
  }
}
