/** A step that is quicker than this shows no time. */
const LEAST_SECONDS = 2;

/** `12 s` or `3 min 5 s`; empty for a moment. */
function elapsedText(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  if (seconds < LEAST_SECONDS) return '';
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** Calls `show` now, and each second with the time since then, until the returned function is called. */
export function tickElapsed(show: (suffix: string) => void, alreadyMs = 0): () => void {
  const since = Date.now() - alreadyMs;
  const tick = (): void => {
    const text = elapsedText(Date.now() - since);
    show(text && ` (${text})`);
  };
  const timer = setInterval(tick, 1000);
  // It must not keep a command alive. A browser's timer is only a number.
  if (typeof timer === 'object') timer.unref();
  tick();
  return () => clearInterval(timer);
}
