import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { Asker, Question } from '../base/ask';
import { asPlainText } from './feedback';

const SCHEME = 'planproof-question';
const ROW_WIDTH = 84;
const DETAIL_ROWS = 10;

/** A row with no answer is a line of the question's detail; picking it opens all of that. */
interface Row extends vscode.QuickPickItem {
  readonly answer?: string;
}

/** Asks one question at a time, since a second quick pick would dismiss the first. */
export function quickPickAsker(subscriptions: vscode.Disposable[]): Asker {
  const inTurn = pLimit(1);
  const details = new Map<string, string>();
  let asked = 0;
  subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: (uri) => details.get(uri.query),
    }),
  );

  return {
    ask: <Value extends string>(question: Question<Value>, signal?: AbortSignal) =>
      inTurn(async () => {
        signal?.throwIfAborted();
        const uri = vscode.Uri.from({
          scheme: SCHEME,
          path: /^@@ /m.test(question.detail ?? '') ? 'Details.diff' : 'Details.txt',
          query: `${++asked}`,
        });
        details.set(uri.query, question.detail ?? question.prompt);
        const answer = await pick(
          question,
          () => void vscode.window.showTextDocument(uri, { preserveFocus: true }),
          signal,
        );
        details.clear();
        const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
        await vscode.window.tabGroups.close(
          tabs.filter(({ input }) => input instanceof vscode.TabInputText && input.uri.scheme === SCHEME),
          true,
        );
        signal?.throwIfAborted();
        return answer as Value | undefined;
      }),
  };
}

function pick(question: Question, showDetail: () => void, signal?: AbortSignal): Promise<string | undefined> {
  const box = vscode.window.createQuickPick<Row>();
  const [choices, detail] = [choiceRows(question), detailRows(question)];
  const fill = (): void => {
    const typed = question.freeText ? box.value.trim() : '';
    const own: Row[] = typed
      ? [{ label: `$(edit) ${asPlainText(typed)}`, description: 'Your answer', answer: typed, alwaysShow: true }]
      : [];
    box.items = [...own, ...choices, ...detail];
    if (question.freeText || !box.value)
      box.activeItems = own.length ? own : choices.filter((row) => row.answer === question.recommended);
  };
  box.title = question.prompt;
  box.placeholder = !question.freeText
    ? 'Pick an answer'
    : choices.length
      ? 'Pick an answer, or type your own'
      : 'Type your answer';
  box.ignoreFocusOut = true;
  fill();
  const hide = (): void => box.hide();
  signal?.addEventListener('abort', hide);
  return new Promise<string | undefined>((resolve) => {
    if (question.freeText) box.onDidChangeValue(fill);
    box.onDidAccept(() => {
      // Enter can arrive before the list has caught up with the typing.
      const [row] = box.selectedItems;
      const isTyped = question.freeText && box.value.trim() && !choices.some((choice) => choice === row);
      const answer = isTyped ? box.value.trim() : row?.answer;
      if (answer !== undefined) resolve(answer);
      else if (row) showDetail();
    });
    box.onDidHide(() => resolve(undefined));
    box.show();
  }).finally(() => {
    signal?.removeEventListener('abort', hide);
    box.dispose();
  });
}

function choiceRows({ choices, recommended }: Question): Row[] {
  const isOffered = recommended === undefined || choices.some(({ value }) => value === recommended);
  return [...(isOffered ? [] : [{ value: recommended, label: recommended, description: undefined }]), ...choices].map(
    (choice) => ({
      label: asPlainText(choice.label),
      description: choice.value === recommended ? 'Recommended' : undefined,
      detail: choice.description && asPlainText(choice.description),
      answer: choice.value,
    }),
  );
}

/** A quick pick has no body, so a long prompt and the detail stand under the choices. */
function detailRows({ prompt, detail }: Question): Row[] {
  const text = [prompt.length > ROW_WIDTH ? prompt : '', detail ?? ''].join('\n');
  const lines = text.match(new RegExp(`\\S.{0,${ROW_WIDTH}}(?=\\s|$)|\\S{1,${ROW_WIDTH}}`, 'g')) ?? [];
  if (!lines.length) return [];
  const rows: Row[] = lines
    .slice(0, DETAIL_ROWS)
    .map((line) => ({ label: '', description: asPlainText(line), alwaysShow: true }));
  if (lines.length > DETAIL_ROWS)
    rows.push({ label: `$(open-preview) Show all ${lines.length} lines`, alwaysShow: true });
  return [{ label: '', kind: vscode.QuickPickItemKind.Separator }, ...rows];
}
