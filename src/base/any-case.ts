/** `wanted` as it is spelled among `names`: exactly, or else in another letter case. */
export function inAnyCase(names: readonly string[], wanted: string): string | undefined {
  return names.includes(wanted) ? wanted : names.find((name) => name.toLowerCase() === wanted.toLowerCase());
}
