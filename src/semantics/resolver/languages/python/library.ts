import { type Library, words } from '../../language';
import { DJANGO, isDynamicInDjango } from './django';
import { giving, having } from './stubs';
import { BUILTINS, STANDARD_MODULES } from './standard-names';

const source = `
class list[T]:
    __element: T
    __item: T
    def pop(self) -> T: ...
    def copy(self) -> list[T]: ...
class dict[K, V]:
    __element: K
    __item: V
    def get(self, key) -> V: ...
    def pop(self, key) -> V: ...
    def setdefault(self, key) -> V: ...
    def keys(self) -> list[K]: ...
    def values(self) -> list[V]: ...
    def items(self) -> list[tuple[K, V]]: ...
    def __init__(self, *items, **named): ...
${having('clear copy default_factory fromkeys move_to_end popitem update')}
class Awaitable[T]:
    __awaited: T
class __Context[T]:
    def __enter__(self) -> T: ...
    def __aenter__(self) -> Awaitable[T]: ...
def sorted[T](items: list[T]) -> list[T]: ...
def next[T](items: list[T]) -> T: ...
def enumerate[T](items: list[T]) -> list[tuple[int, T]]: ...
def replace[T](value: T) -> T: ...
class object: pass
class ABC:
    register: Any
class Generic: pass
class Exception:
    def __init__(self, *arguments): ...
    args = add_note = with_traceback = Any
class Enum:
    def __init__(self, *arguments, **options): ...
    name = value = _value_ = _name_ = _member_map_ = _member_names_ = _value2member_map_ = _missing_ = Any
class IntEnum(Enum):
    bit_length = bit_count = to_bytes = from_bytes = real = imag = numerator = denominator = Any
class StrEnum(Enum):
${having(`capitalize casefold center count encode endswith find format index isalnum isalpha isdigit islower isupper join
  ljust lower lstrip partition removeprefix removesuffix replace rfind rjust rpartition rsplit rstrip split splitlines
  startswith strip title upper zfill`)}
class Choices(StrEnum, IntEnum):
    label = labels = choices = names = values = Any
class BaseModel:
    def __init__(self, **fields): ...
    def model_validate(self) -> Self: ...
    def model_validate_json(self) -> Self: ...
    def model_construct(self) -> Self: ...
    def model_copy(self) -> Self: ...
    model_dump = model_dump_json = model_json_schema = model_fields = model_fields_set = model_config = Any
    model_extra = model_computed_fields = model_post_init = model_rebuild = model_validate_strings = Any
    dict = json = copy = schema = schema_json = construct = validate = from_orm = update_forward_refs = Any
    parse_obj = parse_raw = parse_file = Config = Any
class Path:
    def __init__(self, *parts): ...
    parent: Path
${giving('Path', 'resolve absolute expanduser joinpath relative_to with_name with_stem with_suffix __truediv__')}
${having(`anchor as_posix as_uri chmod copy copy_into cwd drive exists from_uri full_match glob group hardlink_to home info
  is_absolute is_block_device is_char_device is_dir is_fifo is_file is_junction is_mount is_relative_to is_reserved
  is_socket is_symlink iterdir lchmod link_to lstat match mkdir move move_into name open owner parents parser parts
  read_bytes read_text readlink rename replace rglob rmdir root samefile stat stem suffix suffixes symlink_to touch
  unlink walk with_segments write_bytes write_text`)}
${DJANGO}
class NamedTuple:
    def __init__(self, *fields, **named): ...
    _replace = _asdict = _fields = _field_defaults = _make = count = index = Any
`;

/** For each declaration above, the other names that it serves. */
const SERVES: Readonly<Record<string, string>> = {
  list: 'List Sequence MutableSequence Iterable Iterator AsyncIterable AsyncIterator Generator AsyncGenerator Collection set Set frozenset tuple deque',
  dict: 'Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict TypedDict',
  sorted: 'reversed iter',
  Generic: 'Protocol',
  QuerySet: 'Manager',
  Exception: 'BaseException ValueError RuntimeError TypeError KeyError LookupError',
  Enum: 'Flag',
  IntEnum: 'IntFlag',
  Choices: 'TextChoices IntegerChoices',
};
const NAMES = new Map(Object.entries(SERVES).flatMap(([name, others]) => others.split(' ').map((one) => [one, name])));
const DESCRIBED = words('abc collections dataclasses enum pathlib pydantic typing typing_extensions');

export const library: Library = {
  source,
  closed: words(
    'object dict ABC Generic Exception Enum IntEnum StrEnum Choices BaseModel NamedTuple Path Model QuerySet',
  ),
  complete: words('Path QuerySet'),
  isDynamic: isDynamicInDjango,
  isGlobal: (name) => BUILTINS.has(name) || /^__\w+__$/.test(name),
  nameOf(path) {
    const [first = '', last = first] = [path[0], path.at(-1)];
    const isDescribed =
      path.length === 1
        ? BUILTINS.has(last)
        : DESCRIBED.has(first) || (first === 'django' && /Choices$|^(?:Model|Manager|QuerySet)$/.test(last));
    return isDescribed ? (NAMES.get(last) ?? last) : undefined;
  },
  isStandard: (specifier) => STANDARD_MODULES.has(specifier.replace(/\..*/, '')) || specifier.startsWith('_'),
};
