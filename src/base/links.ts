import { pathWithin, realLocation } from './paths';

/** Whether `path` lies outside `root` once the links of both are followed. */
export async function leadsOutside(root: string, path: string): Promise<boolean> {
  return pathWithin(await realLocation(root), await realLocation(path)) === undefined;
}
