import assert from 'node:assert/strict';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { assetPath } from '../../src/assets';

const question = {
  id: 1,
  view: 'validate',
  prompt: 'Which request?',
  choices: [],
  draft: { key: 'request', initial: '' },
};

const ENTRY = `
  import { h } from 'preact';
  import { render } from 'preact-render-to-string';
  import { TabContent } from './webview/app';
  globalThis.draw = (props) => render(h(TabContent, props));`;

describe('a question in the panel', () => {
  // The toolkit only registers its elements with a browser, so the markup is the same without it.
  const toolkit: any = new Proxy(() => toolkit, { get: () => toolkit });
  const page: any = {
    require: () => toolkit,
    acquireVsCodeApi: () => ({ getState: () => undefined }),
    navigator: { userAgent: '' },
  };
  const tab = (view: string): string => page.draw({ view, question });

  before(() => {
    const { outputFiles } = buildSync({
      stdin: { contents: ENTRY, resolveDir: assetPath('.') },
      external: ['@vscode/webview-ui-toolkit'],
      format: 'cjs',
      bundle: true,
      write: false,
    });
    runInNewContext(outputFiles[0].text, page);
  });

  it("names its job on another job's tab, and leaves that tab's buttons", () => {
    assert.match(tab('replan'), /A question from Validate.*Which request\?.*Replan findings/);
  });

  it("shows a change's lines as a diff, and a list as text", () => {
    const withDetail = (detail: string) => page.draw({ view: 'validate', question: { ...question, detail } });
    assert.match(withDetail('A fix\n\n-- Old\n+- New'), /A fix<pre.*line removed">-- Old\n.*line added">\+- New/);
    assert.doesNotMatch(withDetail('Open\n\n- One\n- Two'), /<pre/);
  });

  it('stands alone on its own empty tab', () => {
    assert.match(tab('validate'), /Which request\?/);
    assert.doesNotMatch(tab('validate'), /A question from|Validate against request/);
  });
});
