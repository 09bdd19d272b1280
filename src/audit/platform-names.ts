/** Names of several words that code may use without declaring or importing them, beyond the globals of Node itself. */
const NAMES = new Set((
  'requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback getComputedStyle getSelection localStorage sessionStorage '
  + 'indexedDB matchMedia addEventListener removeEventListener dispatchEvent postMessage importScripts customElements createImageBitmap scrollTo '
  + 'WebSocket EventSource FileReader XMLHttpRequest DOMParser NodeJS AudioContext OffscreenCanvas DataTransfer '
  + 'beforeEach afterEach beforeAll afterAll suiteSetup suiteTeardown expectTypeOf spyOn acquireVsCodeApi defineProps defineEmits '
  + 'HashMap HashSet BTreeMap BTreeSet VecDeque PathBuf RefCell KeyboardInterrupt StopIteration SystemExit'
).split(' '));
const FAMILIES = /^(?:HTML|SVG|CSS|assert|use[A-Z])|(?:Error|Exception|Warning|Event|Observer)$/;

/** Whether a name belongs to a language, a browser or a test runner. */
export function isPlatformName(name: string): boolean {
  return name in globalThis || NAMES.has(name) || FAMILIES.test(name);
}
