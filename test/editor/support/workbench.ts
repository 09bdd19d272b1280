import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { scratchProfile, startCodeServer } from './code-server';
import { eventually } from './eventually';
import { PROJECT } from './extensions';

export { eventually };

const THEMES = {
  light: ['Light Modern', 'vs'],
  dark: ['Dark Modern', 'vs-dark'],
  contrast: ['Dark High Contrast', 'hc-black'],
} as const;

let shared: ReturnType<typeof startCodeServer> | undefined;
const opened = new Set<Workbench>();

export type Workbench = Awaited<ReturnType<typeof openWorkbench>>;

/**
 * A window on a folder or `.code-workspace` file, with the packaged extension installed. All windows share one server.
 * Close it when done, since each costs an extension host.
 */
export async function openWorkbench(path: string, { settings = {}, width = 1440, height = 900 } = {}) {
  const { url, browser, profile } = await (shared ??= startCodeServer(scratchProfile(), { install: true }));
  profile.configure(settings);
  const context = await browser.newContext({
    viewport: { width, height },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  const quickInput = page.locator('.quick-input-widget');
  const input = quickInput.locator('.quick-input-box input');
  const row = (label: string | RegExp) =>
    quickInput
      .locator('.monaco-list-row')
      .filter({ has: page.locator('.label-name', { hasText: label }) })
      .first();
  const ready = () => page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
  const texts = async (locator: Locator) =>
    (await locator.allInnerTexts()).map((text) =>
      text
        .replace(/\u200B/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    );

  /** Commands and files are listed a moment after the window opens, so this asks until they are. */
  const quickOpen = (query: string, label: string) =>
    eventually(async () => {
      // A key pressed in the panel reaches the workbench only at times.
      await page.locator('.part.statusbar').focus();
      await page.keyboard.press('F1');
      await input.fill(query, { timeout: 3000 });
      await quickInput
        .locator('.monaco-list-row')
        .filter({ has: page.getByText(label, { exact: true }) })
        .first()
        .click({ timeout: 3000 });
    }, 60);

  const bench = {
    page,
    /** The editor's HOME, PLANPROOF_HOME and CLAUDE_CONFIG_DIR: scratch folders, the same for every window. */
    env: profile.env,
    panel: page.frameLocator('iframe.webview[src*="planproof"]').frameLocator('#active-frame'),
    quickInput,
    /** Runs a command by its full title, such as "Planproof: Spar". */
    palette: (title: string) => quickOpen(`>${title}`, title),
    async openFile(file: string) {
      const name = file.split('/').at(-1)!;
      await quickOpen(file, name);
      // The tab is there before the file is read, and until then a command finds no open plan.
      await page
        .locator(`.editor-group-container.active .monaco-editor[data-uri$="/${encodeURIComponent(name)}"] .view-line`)
        .first()
        .waitFor();
    },
    /** Waits for a quick pick or input box with this title. */
    asked: (title: string | RegExp) => quickInput.locator('.quick-input-title', { hasText: title }).waitFor(),
    pick: (label: string | RegExp) => row(label).click(),
    async type(answer: string) {
      await input.fill(answer);
      await input.press('Enter');
    },
    async contextMenu(target: Locator, entry: string) {
      const item = page.getByRole('menuitem', { name: entry });
      // Extensions add their entries a moment after the window opens.
      await eventually(async () => {
        if (await page.getByRole('menu').count()) await page.keyboard.press('Escape');
        await target.click({ button: 'right' });
        await item.waitFor({ timeout: 2000 });
      });
      // A menu ignores clicks for a moment after it opens.
      await item.click({ delay: 500 });
    },
    lens: (text: string | RegExp) => page.locator('.codelens-decoration a', { hasText: text }).first(),
    /** The lenses in view, a line of them at a time. */
    lenses: () => texts(page.locator('.codelens-decoration')),
    notification: (text: string | RegExp) => page.locator('.notification-list-item', { hasText: text }).first(),
    async theme(theme: keyof typeof THEMES) {
      const [name, className] = THEMES[theme];
      await bench.palette('Preferences: Color Theme');
      await row(/Modern|High Contrast/).waitFor();
      await input.fill(name);
      await bench.pick(name);
      await quickInput.waitFor({ state: 'hidden' });
      await page.locator(`.monaco-workbench.${className}`).waitFor();
    },
    /** Saves `.cache/screenshots/<name>.png`. */
    async screenshot(name: string) {
      const file = join(PROJECT, '.cache/screenshots', `${name}.png`);
      await page.waitForTimeout(400);
      await page.screenshot({ path: file });
      return file;
    },
    async reload() {
      await Promise.all([page.waitForEvent('load'), bench.palette('Developer: Reload Window')]);
      await ready();
    },
    async close() {
      opened.delete(bench);
      // Leaving the page tells the server to end this window's extension host.
      page.on('dialog', (dialog) => void dialog.accept());
      await page.goto('about:blank');
      await context.close();
      // The next window shares the profile, and must be asked for its own consent.
      rmSync(join(profile.env.PLANPROOF_HOME, 'model-consent.json'), { force: true });
    },
  };
  opened.add(bench);
  const response = await page.goto(
    `${url}/?${path.endsWith('.code-workspace') ? 'workspace' : 'folder'}=${encodeURIComponent(path)}`,
  );
  assert.ok(response?.ok(), `code-server answered ${response?.status()}`);
  await ready();
  return bench;
}

export async function screenshotOpenWindows(name: string) {
  for (const bench of opened) console.log(`      ${await bench.screenshot(name)}`);
}

export async function stopServer() {
  await (await shared?.catch(() => undefined))?.stop();
}
