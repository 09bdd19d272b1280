import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

const STYLES = [
  'dist/codicon.css',
  ...['base', 'panel', 'overview', 'audit', 'map', 'validate', 'review', 'verify', 'replan', 'tune'].map(
    (name) => `media/${name}.css`,
  ),
];

export function fillWebview(webview: vscode.Webview, extension: vscode.Uri): void {
  const nonce = randomBytes(16).toString('base64');
  const address = (path: string): string => webview.asWebviewUri(vscode.Uri.joinPath(extension, path)).toString();
  webview.options = {
    enableScripts: true,
    localResourceRoots: ['dist', 'media'].map((folder) => vscode.Uri.joinPath(extension, folder)),
  };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; font-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Planproof</title>
${STYLES.map((path) => `<link rel="stylesheet" href="${address(path)}">`).join('\n')}
</head>
<body><script nonce="${nonce}" src="${address('dist/webview.js')}"></script></body>
</html>`;
}
