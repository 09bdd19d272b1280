import { LRUCache } from 'lru-cache';

/** What this many audits in a row have not used is dropped. */
export const AUDITS_KEPT = 50;

const caches: { purgeStale(): boolean }[] = [];
/** The caches' clock. To them 0 means "no age". */
let audits = 1;

/**
 * A cache of what was worked out from a text, which lives as long as the process. Each key that a person types leaves
 * versions behind that will not come again, so entries age by audits and do not pile up until the cache is full.
 */
export function textCache<Key extends object | string, Value extends object | string>(
  bounds: LRUCache.Options<Key, Value, unknown>,
): LRUCache<Key, Value> {
  const aging = { ttl: AUDITS_KEPT, ttlResolution: 0, updateAgeOnGet: true, perf: { now: () => audits } };
  // With `max`, the library allocates room for every entry at once, which each start would pay for.
  const limits = bounds.maxSize ? bounds : { ...bounds, max: 0, maxSize: bounds.max, sizeCalculation: () => 1 };
  const cache = new LRUCache<Key, Value>({ ...limits, ...aging });
  caches.push(cache);
  return cache;
}

/** To be called once for each audit. A host that goes on to another plan lets more time pass. */
export function ageTextCaches(by = 1): void {
  audits += by;
  if (audits % AUDITS_KEPT < by) for (const cache of caches) cache.purgeStale();
}
