import { plainText } from '../../plan/item';
import type { RoleId } from '../terms';
import { type Critic, hitsIn } from './critic';

interface Smell {
  readonly category: string;
  readonly role: RoleId;
  readonly languages: RegExp;
  readonly pattern: RegExp;
  readonly summary: string;
  readonly action: string;
}

const SCRIPT = /^(?:[cm]?[jt]sx?|typescript|javascript)\b/i;
const SHOWS_OLD_CODE = /\b(?:before|current(?:ly)?|existing|old|remove|delete|replace|bad|wrong|avoid|instead of)\b/i;

const SMELLS: readonly Smell[] = [
  {
    category: 'Type checks',
    role: 'type-safety',
    languages: SCRIPT,
    pattern: /\/\/ ?@ts-(?:ignore|nocheck)\b/,
    summary: 'The proposed code switches the type checker off.',
    action: 'Give the value its type, or use @ts-expect-error with the reason.',
  },
  {
    category: 'Error handling',
    role: 'code-quality',
    languages: /^py(?:thon)?\b/i,
    pattern: /\bexcept:\s{1,40}pass\b/,
    summary: 'The proposed code swallows every exception.',
    action: 'Name the exception, and handle it or say why it can be ignored.',
  },
  {
    category: 'Tests',
    role: 'code-quality',
    languages: SCRIPT,
    pattern: /\b(?:it|test|describe)\.only\(|\bexpect\(true\)\.toBe\(true\)/,
    summary: 'A proposed test cannot fail, or keeps the others from running.',
    action: 'Assert the behaviour, and drop `.only`.',
  },
  {
    category: 'Security',
    role: 'code-quality',
    languages: /^/,
    pattern: /\brejectUnauthorized: ?false|\bInsecureSkipVerify: ?true|\bverify=False\b|\bchmod (?:-R )?777\b/,
    summary: 'The proposed code switches a protection off.',
    action: 'Keep the check, or grant only what is needed.',
  },
  {
    category: 'Hooks',
    role: 'code-quality',
    languages: /^(?:bash|sh|shell|zsh|console)\b/i,
    pattern: /\bgit (?:commit|push)\b[^\n]{0,200} --no-verify\b/,
    summary: "A command skips the repository's hooks.",
    action: 'Drop `--no-verify`, and fix what the hooks report.',
  },
  {
    category: 'Accessibility',
    role: 'design',
    languages: /^(?:html|[jt]sx|vue|svelte)\b/i,
    pattern: /<img\s(?![^>]{0,400}(?:\balt\b|\.\.\.))/,
    summary: 'A proposed image has no text alternative.',
    action: 'Add `alt`; leave it empty for a decoration.',
  },
];

export const CODE_CRITICS: readonly Critic[] = SMELLS.map(
  ({ category, role, languages, pattern, summary, action }) => ({
    category,
    role,
    check({ plan }) {
      const proposed = plan.items.filter((item) => {
        const leadIn = plan.items[item.index - 1];
        return (
          item.shape === 'code' &&
          !item.done &&
          languages.test(item.label ?? '') &&
          !SHOWS_OLD_CODE.test(leadIn ? plainText(leadIn) : '')
        );
      });
      return hitsIn(plan, proposed, pattern, (item) => item.text).map(({ line }) => ({ summary, action, line }));
    },
  }),
);
