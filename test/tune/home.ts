import { scratchFolder } from '../support/scratch';

/** Gives each test of the calling suite its own home, configuration folder and Claude Code folder, in this process. */
export function useScratchHome() {
  const names = [
    'HOME',
    'USERPROFILE',
    'PLANPROOF_HOME',
    'CLAUDE_CONFIG_DIR',
    'COPILOT_HOME',
    'GEMINI_CLI_HOME',
  ] as const;
  const before = names.map((name) => process.env[name]);
  const home = {} as ReturnType<typeof scratchFolder>;
  beforeEach(() => {
    Object.assign(home, scratchFolder());
    Object.assign(process.env, {
      HOME: home.root,
      USERPROFILE: home.root,
      PLANPROOF_HOME: home.path('planproof'),
      COPILOT_HOME: '',
      GEMINI_CLI_HOME: '',
      CLAUDE_CONFIG_DIR: home.path('.claude'),
    });
  });
  afterEach(() =>
    names.forEach((name, index) =>
      before[index] === undefined ? Reflect.deleteProperty(process.env, name) : (process.env[name] = before[index]),
    ),
  );
  return home;
}
