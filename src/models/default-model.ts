interface EditorModel {
  readonly vendor: string;
  readonly id: string;
}

/** They list models for their own chat, and give any other caller an empty stream. */
const SILENT_VENDORS = ['copilotcli', 'claude-code'];

/** The editor's models that answer, in an order that stays the same from one listing to the next. */
export function answeringModels<Model extends EditorModel>(models: readonly Model[]): Model[] {
  return models
    .filter(({ vendor }) => !SILENT_VENDORS.includes(vendor))
    .sort((a, b) => `${a.vendor}/${a.id}`.localeCompare(`${b.vendor}/${b.id}`));
}
