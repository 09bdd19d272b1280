import { type Library, words } from '../../language';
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
    capitalize = casefold = center = count = encode = endswith = find = format = index = join = ljust = lower = Any
    lstrip = partition = removeprefix = removesuffix = replace = rfind = rjust = rpartition = rsplit = rstrip = Any
    split = splitlines = startswith = strip = title = upper = zfill = isalnum = isalpha = isdigit = islower = isupper = Any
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
class __Rows[T]:
    __element: T
    __item: T
${'get create first last latest earliest'.replace(/\w+ ?/g, '    def $&(self) -> T: ...\n')}
${'all filter exclude order_by select_related prefetch_related select_for_update distinct only defer iterator'.replace(/\w+ ?/g, '    def $&(self) -> __Rows[T]: ...\n')}
    def get_or_create(self) -> tuple[T, bool]: ...
    def update_or_create(self) -> tuple[T, bool]: ...
class Model:
    objects: __Rows[Self]
class NamedTuple:
    def __init__(self, *fields, **named): ...
    _replace = _asdict = _fields = _field_defaults = _make = count = index = Any
`;

/** For each declaration above, the other names that it serves. */
const SERVES: Readonly<Record<string, string>> = {
  list: 'List Sequence MutableSequence Iterable Iterator AsyncIterable AsyncIterator Generator AsyncGenerator Collection set Set frozenset tuple deque',
  dict: 'Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict',
  sorted: 'reversed iter',
  Generic: 'Protocol',
  Exception: 'BaseException ValueError RuntimeError TypeError KeyError LookupError',
  Enum: 'Flag',
  IntEnum: 'IntFlag',
  Choices: 'TextChoices IntegerChoices',
};
const NAMES = new Map(Object.entries(SERVES).flatMap(([name, others]) => others.split(' ').map((one) => [one, name])));
const DESCRIBED = words('abc collections dataclasses enum pydantic typing typing_extensions');

export const library: Library = {
  source,
  closed: words('object ABC Generic Exception Enum IntEnum StrEnum Choices BaseModel NamedTuple'),
  isGlobal: (name) => BUILTINS.has(name) || /^__\w+__$/.test(name),
  nameOf(path) {
    const [first = '', last = first] = [path[0], path.at(-1)];
    const isDescribed =
      path.length === 1
        ? BUILTINS.has(last)
        : DESCRIBED.has(first) || (first === 'django' && /Choices$|^Model$/.test(last));
    return isDescribed ? (NAMES.get(last) ?? last) : undefined;
  },
  isStandard: (specifier) => STANDARD_MODULES.has(specifier.replace(/\..*/, '')) || specifier.startsWith('_'),
};
