import type { Ecosystem, Listing } from '../../../codebase/project/dependencies/ecosystem';
import { withTexts } from '../../../overlay/overlay-codebase';
import type { Item } from '../../../plan/item';
import { brings } from '../../../plan/reference';
import type { Context } from '../../context/context';

/** What a whole `pyproject.toml`, `Cargo.toml`, `package.json`, `go.mod` or list of requirements has. */
const WHOLE_MANIFEST = /^\[(?:project|package)\]$|^\s*"name":|^module \S+$|^[\w[\]-]+[>=~]=\d/m;

/** The manifests that are not there yet and that the plan gives in full, each with its block. */
export function newManifests(context: Context, ecosystem: Ecosystem): ReadonlyMap<string, Item> {
  return context.remember(`new manifests ${ecosystem.manifests.source}`, () => readManifests(context, ecosystem));
}

function readManifests({ plan, replay }: Context, ecosystem: Ecosystem): Map<string, Item> {
  const manifests = new Map<string, Item>();
  for (const item of plan.items.filter(({ shape, text }) => shape === 'code' && WHOLE_MANIFEST.test(text))) {
    const [target] = replay.filesAround(item);
    if (!target || target.matches.length || !ecosystem.manifests.test(target.path)) continue;
    const isCreated = replay.sameAs(target).some(({ reference }) => brings(reference));
    if (isCreated && !manifests.has(target.path)) manifests.set(target.path, item);
  }
  return manifests;
}

/** How the manifests stand to a package, once those that the plan gives are written. */
export async function listingWithNew(
  context: Context,
  ecosystem: Ecosystem,
  name: string,
  importer: string,
): Promise<(Listing & { readonly block?: Item }) | undefined> {
  const manifests = newManifests(context, ecosystem);
  if (!manifests.size) return ecosystem.listingOf(context.codebase, name, importer);
  const texts = new Map([...manifests].map(([path, { text }]) => [path, text]));
  const listing = await ecosystem.listingOf(withTexts((await context.dryRun()).overlay.after, texts), name, importer);
  return listing && { ...listing, block: manifests.get(listing.file) };
}
