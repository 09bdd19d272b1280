/** What code may use without declaring or importing it, beyond the globals of Node itself. */
const NAMES = new Set(
  [
    // Browsers and test runners
    'window document location history alert confirm prompt screen open close localStorage sessionStorage indexedDB matchMedia customElements scrollTo',
    'requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback getComputedStyle getSelection createImageBitmap importScripts',
    'addEventListener removeEventListener dispatchEvent postMessage WebSocket EventSource FileReader XMLHttpRequest DOMParser AudioContext NodeJS',
    'OffscreenCanvas DataTransfer Image Audio Worker Notification require module exports import acquireVsCodeApi defineProps defineEmits',
    'describe context suite test expect before after beforeEach afterEach beforeAll afterAll suiteSetup suiteTeardown setup teardown expectTypeOf spyOn fail',
    // Keywords that stand before a parenthesis
    'async await catch constructor elif except function func lambda match return select super switch typeof void while with yield else case throw raise from type',
    // Python
    'print range enumerate isinstance issubclass getattr setattr hasattr delattr sorted reversed list dict tuple float bool bytes bytearray frozenset object',
    'filter iter next input round repr format hash vars callable divmod slice property staticmethod classmethod exit eval exec compile globals locals aiter anext',
    'KeyboardInterrupt StopIteration SystemExit',
    // Go and Rust
    'append make copy delete panic recover println clear string byte rune uint uint8 uint16 uint32 uint64 int8 int16 int32 int64 float32 float64 complex const',
    'Some Self drop HashMap HashSet BTreeMap BTreeSet VecDeque PathBuf RefCell derive allow deny warn serde error',
    // Products, which prose puts in backticks too
    'TypeScript JavaScript GitHub GitLab GraphQL PostgreSQL MySQL SQLite MongoDB DynamoDB OpenAI OpenAPI FastAPI OAuth ESLint PowerShell macOS iOS',
  ]
    .join(' ')
    .split(' '),
);
const FAMILIES =
  /^(?:HTML|SVG|CSS|assert)|^use(?:State|Effect|Memo|Ref|Callback|Context|Reducer|LayoutEffect|Id|Transition)$|^(?:[A-Z][a-z]+){0,2}(?:Observer|Warning)$/;
const STANDARD_ERRORS =
  /^(?:Value|Key|Index|Runtime|Attribute|NotImplemented|Assertion|Import|Timeout|FileNotFound|Permission|OS|IO|Lookup|Connection)Error$|Exception$|^(?:Mouse|Keyboard|Pointer|Custom|Message|Drag|Focus|Input)Event$/;

/** Whether a name belongs to a language, a browser or a test runner. */
export function isPlatformName(name: string): boolean {
  return name in globalThis || NAMES.has(name) || FAMILIES.test(name) || STANDARD_ERRORS.test(name);
}
