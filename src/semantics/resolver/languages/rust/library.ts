import { type Library, words } from '../../language';

const PRIMITIVES = 'bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize';
const PRELUDE = words(
  PRIMITIVES,
  'AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default DoubleEndedIterator Drop Eq Err ExactSizeIterator',
  'Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq',
  'PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec align_of drop size_of size_of_val',
);
export const STANDARD_CRATES = words('std core alloc proc_macro test');
/** Names of the standard library that code commonly imports. */
export const USUAL_IMPORTS = words(
  'Arc AtomicBool AtomicU32 AtomicU64 AtomicUsize BTreeMap BTreeSet Cell Cow Debug Deref Display Duration Formatter FromStr',
  'HashMap HashSet Instant LazyLock Mutex OnceLock Ordering Path PathBuf PhantomData Pin Rc RefCell RwLock SystemTime',
  'VecDeque Weak cmp env fmt fs io iter mem mpsc process ptr thread',
  // Modules of tokio and http, which would pass for crates.
  'broadcast header oneshot',
);

/** Traits that give a type no member beyond those in its `impl` and in `__Any`. */
const PLAIN_TRAITS =
  'AsMut AsRef Borrow Clone Copy Debug Default Deref DerefMut Deserialize DeserializeOwned Display Drop Eq Error From FromStr Hash Into IntoIterator IntoResponse Ord PartialEq PartialOrd Send Serialize Sized Sync TryFrom Unpin';
/** Members that derives and the blanket impls of common crates give any type. */
const OF_ANY_TYPE =
  'to_string into try_into from try_from from_str eq ne cmp partial_cmp lt le gt ge max min clamp hash fmt borrow borrow_mut type_id clone_from clone_into serialize deserialize source description cause into_response into_iter deref deref_mut';
const POINTERS = 'Arc Rc Box Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard LazyLock Lazy';

/** Methods that take any arguments and give one type. */
function giving(type: string, names: string): string {
  return names.replace(/\w+/g, `fn $&(self) -> ${type};`);
}

/** Methods that take a closure over one type. */
function passing(given: string, type: string, names: string): string {
  return names.replace(/\w+/g, `fn $&<U>(self, f: fn(${given}) -> U) -> ${type};`);
}

// Fields that begin with `__` are what syntax takes: `?`, `.await`, `for` and `[]`.
const source = `
trait __Any { ${giving('Self', 'clone to_owned')} fn default() -> Self; ${giving('_', OF_ANY_TYPE)} }
${PLAIN_TRAITS.replace(/\w+/g, 'trait $& {}')}
${POINTERS.replace(
  /\w+/g,
  `struct $&<T>; impl<T> Deref for $&<T> { type Target = T; fn new(value: T) -> Self; fn clone(&self) -> Self;
    ${giving('T', 'as_ref as_mut into_owned to_mut')} }`,
)}
struct Future<T> { __awaited: T }
enum Option<T> { Some(T), None }
use Option::{Some, None};
impl<T> Option<T> {
  const __value: T; const __element: T;
  ${giving('T', 'unwrap expect unwrap_or unwrap_or_default unwrap_or_else get_or_insert_with')}
  ${giving('Self', 'as_ref as_mut as_deref as_deref_mut cloned copied take or or_else')}
  ${giving('Result<T, _>', 'ok_or ok_or_else context with_context')}
  ${giving('Iter<T>', 'iter into_iter')}
  ${passing('T', 'Option<U>', 'map')} ${passing('T', 'Self', 'filter')} ${passing('T', 'U', 'and_then')}
  ${passing('T', '_', 'is_some_and is_none_or')}
}
enum Result<T, E> { Ok(T), Err(E) }
use Result::{Ok, Err};
impl<T, E> Result<T, E> {
  const __value: T;
  ${giving('T', 'unwrap expect unwrap_or unwrap_or_default')} ${passing('E', 'T', 'unwrap_or_else')}
  ${giving('E', 'unwrap_err expect_err')} ${giving('Self', 'as_ref as_mut')}
  ${giving('Result<T, _>', 'context with_context or_else')}
  fn ok(self) -> Option<T>; fn err(self) -> Option<E>;
  ${passing('T', 'Result<U, E>', 'map')} ${passing('E', 'Result<T, U>', 'map_err')} ${passing('T', 'U', 'and_then')}
}
struct Vec<T> { __element: T, __item: T }
impl<T> Vec<T> {
  ${giving('Iter<T>', 'iter iter_mut into_iter drain')} ${giving('Self', 'to_vec as_slice')}
  ${giving('Option<T>', 'first last get get_mut first_mut last_mut pop pop_front pop_back front back')}
  ${passing('T', '_', 'retain sort_by_key')}
}
struct Iter<T> { __element: T }
impl<T> Iter<T> {
  ${giving('Self', 'cloned copied rev skip take peekable into_iter')} ${giving('Option<T>', 'next last nth')}
  fn enumerate(self) -> Iter<(_, T)>;
  ${passing('T', 'Iter<U>', 'map')} ${passing('T', 'Self', 'filter take_while skip_while inspect')}
  ${passing('T', 'Option<T>', 'find max_by_key min_by_key')}
  ${passing('T', '_', 'any all for_each position filter_map flat_map find_map')}
}
struct HashMap<K, V> { __element: (K, V), __item: V }
impl<K, V> HashMap<K, V> {
  ${giving('Option<V>', 'get get_mut remove')} ${giving('Iter<V>', 'values values_mut into_values')}
  ${giving('Iter<K>', 'keys into_keys')} ${giving('Iter<(K, V)>', 'iter iter_mut into_iter drain')}
}
struct Mutex<T>;
impl<T> Mutex<T> { fn new(value: T) -> Self; ${giving('__Locked<T>', 'lock read write try_lock')} }
struct __Locked<T> { __awaited: MutexGuard<T>, __value: MutexGuard<T> }
impl<T> __Locked<T> { ${giving('MutexGuard<T>', 'unwrap expect unwrap_or_else')} }
`;

const SERVED_BY: Readonly<Record<string, string>> = { VecDeque: 'Vec', BTreeMap: 'HashMap', RwLock: 'Mutex' };
/** Crates whose types of these names behave as the standard ones do. */
const DESCRIBED = words('std core alloc tokio anyhow eyre serde once_cell axum');

export const library: Library = {
  source,
  closed: words(PLAIN_TRAITS, POINTERS),
  root: '__Any',
  isGlobal: (name) => PRELUDE.has(name),
  nameOf(path) {
    const [first = '', last = ''] = [path[0], path.at(-1)];
    if (path.length > 1 && !DESCRIBED.has(first)) return undefined;
    return last === 'Iter' ? undefined : (SERVED_BY[last] ?? last);
  },
  isStandard: (specifier) => STANDARD_CRATES.has(specifier) || PRELUDE.has(specifier),
};
