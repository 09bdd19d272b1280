import { type Library, words } from '../../language';

const GLOBALS = words(
  'Appendable AutoCloseable Boolean Byte CharSequence Character Class ClassLoader ClassValue Cloneable Comparable Double',
  'Deprecated Enum Float FunctionalInterface InheritableThreadLocal Integer Iterable Long Math Module ModuleLayer Number',
  'Object Override Package Process ProcessBuilder ProcessHandle Readable Record Runnable Runtime RuntimePermission Short',
  'SafeVarargs ScopedValue SecurityManager StackTraceElement StackWalker StrictMath String StringBuffer StringBuilder',
  'SuppressWarnings System Thread ThreadDeath ThreadGroup ThreadLocal Throwable Void Error Exception',
);
const THROWN =
  /^(?:(?:Arithmetic|(?:Array|String)?IndexOutOfBounds|ArrayStore|Class(?:Cast|NotFound)|CloneNotSupported|Illegal(?:Access|Argument|Caller|(?:Monitor|Thread)?State)|Instantiation|Interrupted|NegativeArraySize|NoSuch(?:Field|Method)|NullPointer|NumberFormat|ReflectiveOperation|Runtime|Security|TypeNotPresent|UnsupportedOperation)Exception|(?:AbstractMethod|Assertion|ClassFormat|ExceptionInInitializer|IllegalAccess|IncompatibleClassChange|Internal|Linkage|NoClassDefFound|NoSuch(?:Field|Method)|OutOfMemory|StackOverflow|UnsatisfiedLink|UnsupportedClassVersion|Verify|VirtualMachine)Error)$/;
const LISTS = words('List ArrayList LinkedList Set HashSet LinkedHashSet TreeSet Collection Iterable Queue Deque');
const MARKERS = words('Serializable Cloneable');

const JUNIT = /^(?:org\.junit\.(?:Assert|jupiter\.api\.Assertions)|junit\.framework\.(?:Assert|TestCase))$/;
const COMPARISONS = 'assertEquals assertNotEquals assertArrayEquals assertSame assertNotSame assertThrows'.split(' ');

const source = `
class Assertions { ${COMPARISONS.map((name) => `static void ${name}(Object expected, Object actual, Object... more);`).join(' ')} }
class Object { Object equals(Object a); Object hashCode(); Object toString(); Object getClass(); Object clone();
  Object finalize(); Object notify(); Object notifyAll(); Object wait(); }
interface Marker {}
interface Comparable { Object compareTo(Object a); }
interface Runnable { Object run(); }
interface AutoCloseable { Object close(); }
class Enum<E> { E[] values(); E valueOf(); Object name(); Object ordinal(); Object compareTo(); Object getDeclaringClass(); }
class Annotation { Object annotationType(); }
class Class<T> {}
class __array<T> { T __element; }
interface Function<T, R> { R apply(T value); }
class List<T> { T __element; T get(); T getFirst(); T getLast(); Iterator<T> iterator(); Stream<T> stream();
  Object forEach(Function<T, ?> f); Object removeIf(Function<T, ?> f); }
class Iterator<T> { T next(); }
class Map<K, V> { V get(); V remove(); V getOrDefault(); V computeIfAbsent(); List<K> keySet(); List<V> values();
  List<Entry<K, V>> entrySet(); }
class Entry<K, V> { K getKey(); V getValue(); }
class Optional<T> { T get(); T orElse(); T orElseGet(); T orElseThrow(); Optional<T> filter(Function<T, ?> f);
  Optional<?> map(Function<T, ?> f); Object ifPresent(Function<T, ?> f); }
class Stream<T> { Stream<T> filter(Function<T, ?> f); Stream<T> sorted(); Stream<?> map(Function<T, ?> f);
  Optional<T> findFirst(); List<T> toList(); Object forEach(Function<T, ?> f); Object anyMatch(Function<T, ?> f); }
`.replace(/\b(?<!class )Object (?=\w+\()/g, 'void ');

export const library: Library = {
  source,
  closed: words('Object Marker Comparable Runnable AutoCloseable Enum Annotation'),
  exact: words('Assertions'),
  root: 'Object',
  isGlobal: (name) => GLOBALS.has(name) || THROWN.test(name),
  nameOf(path) {
    if (JUNIT.test(path.join('.'))) return 'Assertions';
    const name = path.at(-1) ?? '';
    if ((path.length > 1 && path[0] !== 'java') || name === 'Object') return undefined;
    if (MARKERS.has(name)) return 'Marker';
    return LISTS.has(name) ? 'List' : name.replace(/^\w*(?:Hash|Tree)Map$/, 'Map');
  },
  isStandard: (specifier) => /^(?:java|javax|jdk|sun|org\.w3c|org\.xml)\./.test(specifier),
};
