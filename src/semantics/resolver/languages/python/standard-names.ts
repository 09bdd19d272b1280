import { words } from '../../language';

export const BUILTINS = words(
  'ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError',
  'BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError',
  'ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception',
  'ExceptionGroup FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError',
  'ImportError ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError',
  'KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError NotADirectoryError NotImplemented',
  'NotImplementedError OSError OverflowError PendingDeprecationWarning PermissionError ProcessLookupError',
  'RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration StopIteration',
  'SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError TypeError UnboundLocalError',
  'UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError',
  'Warning ZeroDivisionError abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr',
  'classmethod compile complex delattr dict dir divmod enumerate eval exec exit filter float format frozenset',
  'getattr globals hasattr hash help hex id input int isinstance issubclass iter len list locals map max memoryview',
  'min next object oct open ord pow print property quit range repr reversed round set setattr slice sorted',
  'staticmethod str sum super tuple type vars zip WindowsError PythonFinalizationError reveal_type',
);

export const STANDARD_MODULES = words(
  'abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect',
  'builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall',
  'compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses',
  'datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl',
  'filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp',
  'gzip hashlib heapq hmac html http imaplib imghdr imp importlib inspect io ipaddress itertools json keyword',
  'lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt',
  'multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib',
  'pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd',
  'py_compile pyclbr pydoc pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets',
  'select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3',
  'sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys',
  'sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap threading time timeit tkinter token',
  'tokenize tomllib trace traceback tracemalloc tty turtle types typing unicodedata unittest urllib uu uuid venv',
  'warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib',
  'zoneinfo',
);

/** Names that code commonly imports, by their module. */
const COMMON: Readonly<Record<string, string>> = {
  abc: 'ABC ABCMeta abstractmethod',
  collections: 'Counter OrderedDict defaultdict deque namedtuple',
  contextlib: 'asynccontextmanager contextmanager suppress',
  dataclasses: 'asdict dataclass',
  datetime: 'UTC timedelta',
  decimal: 'Decimal',
  enum: 'Enum IntEnum StrEnum auto',
  functools: 'cached_property lru_cache partial wraps',
  io: 'BytesIO StringIO',
  pathlib: 'Path',
  types: 'SimpleNamespace',
  typing:
    'Annotated Any AsyncIterator Awaitable Callable ClassVar Dict Final Generator Generic Iterable Iterator List Literal Mapping NamedTuple Optional Protocol Self Sequence Set Tuple TYPE_CHECKING TypedDict TypeVar Union cast',
  unittest: 'mock',
  'unittest.mock': 'ANY AsyncMock MagicMock Mock PropertyMock patch',
  uuid: 'UUID uuid4',
};

/** The path of a name that only needs its usual import. */
export function usualPathOf(name: string): string[] | undefined {
  if (STANDARD_MODULES.has(name) || name === 'pytest') return [name];
  const module = Object.keys(COMMON).find((one) => COMMON[one]?.split(' ').includes(name));
  return module ? [...module.split('.'), name] : undefined;
}
