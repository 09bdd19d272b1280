import { normalizePath } from './path-syntax';
import type { PathReference, Reference } from './reference';
import type { Argument } from './shell';

/** Commands that make a project in the folder that their next word names. */
const MAKES_FOLDER =
  /^(?:(?:npm|pnpm|yarn|bun) (?:create|init) \S+|(?:(?:npx|bunx|(?:pnpm|yarn) dlx) )?(?:(?:@[\w-]+\/)?create-\S+|degit \S+|(?:sv|flutter) create|@\w+\/cli\S* new|nuxi\S* init)|(?:cargo|rails|ng|nest|mix|laravel|poetry) new|(?:cargo|uv) init|composer create-project \S+|.*\bstart(?:app|project)|git clone \S+|dotnet new \S+) $/;
/** Commands that make files which they name after their next words. */
const MAKES_FILES =
  /(?:\bartisan make:\S+|\b(?:rails|ng|nest) (?:g|generate) \S+|\bshadcn\S* add|\b(?:migrations?|diesel migration) (?:add|new|generate|create)) $/;
const MOST_COMMAND_WORDS = 8;

/** Whether this is the folder in which a generator makes a project. */
export function isScaffolded({ path, intent, force, mention }: PathReference): boolean {
  return path.endsWith('/') && intent === 'touch' && force === 'sentence' && mention === 'placeholder';
}

/** The folders and files that a generator brings about. Which files exactly, only running it would tell. */
export function generatedBy(operands: readonly Argument[]): Reference[] {
  const words = operands.slice(0, MOST_COMMAND_WORDS).map(({ text }) => `${text} `);
  const after = (pattern: RegExp): Argument[] => {
    const at = words.findIndex((_, count) => pattern.test(words.slice(0, count).join('')));
    return at < 0 ? [] : operands.slice(at).filter(({ text }) => /^(?:\.\/)?\w[\w./-]*$|^\.\/?$/.test(text));
  };
  const made = ({ text, start, end }: Argument, path: string): Reference => {
    return { kind: 'path', text, start, end, path, intent: 'touch', force: 'sentence', mention: 'placeholder' };
  };
  return [
    ...after(MAKES_FOLDER)
      .slice(0, 1)
      .map((folder) => made(folder, normalizePath(`${folder.text}/`))),
    ...after(MAKES_FILES).map((name) => made(name, `**/*${name.text.replace(/.*\//, '')}*`)),
  ];
}
