import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

export function fillWebview(webview: vscode.Webview, extension: vscode.Uri): void {
  const nonce = randomBytes(16).toString('base64');
  const address = (path: string): string => webview.asWebviewUri(vscode.Uri.joinPath(extension, path)).toString();
  webview.options = { enableScripts: true, localResourceRoots: [vscode.Uri.joinPath(extension, 'dist')] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; font-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Planproof</title>
<link rel="stylesheet" href="${address('dist/webview.css')}">
</head>
<body><script nonce="${nonce}" src="${address('dist/webview.js')}"></script></body>
</html>`;
}
