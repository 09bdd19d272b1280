import { type Codebase, textOf } from '../codebase';
import { folderOf } from '../file-tree';
import { filesNamed } from './files';

export interface Route {
  readonly file: string;
  /** `*` for a parameter, and `**` for all that follows. */
  readonly segments: readonly string[];
}

const HANDLER = /^(?:src\/)?(?:app\/(.*)\/route|pages\/(api\/.*?)(?:\/index)?)\.[jt]sx?$/;

/** The API routes of a Next.js project, whose files list them all. Undefined where anything else may answer. */
export async function fileRoutes(codebase: Codebase): Promise<Route[] | undefined> {
  const tree = await codebase.tree();
  const [config, another] = filesNamed(tree, 'next.config.js', 'next.config.mjs', 'next.config.ts');
  // In a repository of several programs, a request may be for any of them.
  if (!config || another || folderOf(config)) return undefined;
  const routers = tree.files.filter((file) =>
    /^(?:src\/)?(?:middleware|proxy|server)\.[jt]s$|^vercel\.json$/.test(file),
  );
  const texts = await Promise.all([config, ...routers].map((file) => textOf(codebase, file)));
  if (texts.some((text) => /\brewrites?\b|createServer/.test(text ?? ''))) return undefined;
  const routes = tree.files.flatMap((file) => {
    const path = HANDLER.exec(file)?.findLast(Boolean);
    const segments = path?.split('/').filter((segment) => !segment.startsWith('('));
    return segments
      ? { file, segments: segments.map((one) => (one.includes('...') ? '**' : one.startsWith('[') ? '*' : one)) }
      : [];
  });
  return routes.length ? routes : undefined;
}

export function answers({ segments }: Route, path: string): boolean {
  const parts = path.split('/').filter(Boolean);
  const rest = segments.indexOf('**');
  const fixed = rest < 0 ? segments : segments.slice(0, rest);
  return (rest >= 0 || parts.length === fixed.length) && fixed.every((one, at) => one === '*' || one === parts[at]);
}
