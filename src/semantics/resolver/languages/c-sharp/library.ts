import { type Library, words } from '../../language';

const LISTS = words('List IList IReadOnlyList IEnumerable ICollection IReadOnlyCollection HashSet IQueryable');
const GLOBALS = words(
  [...LISTS].join(' '),
  'Task ValueTask IDisposable Exception Action Func Console Math String File Path',
);

/** Well-known types of the namespaces that no SDK brings by itself. */
export const NAMESPACE_OF: ReadonlyMap<string, string> = new Map(
  Object.entries({
    'System.Collections.Concurrent': 'ConcurrentDictionary ConcurrentQueue ConcurrentBag BlockingCollection',
    'System.Collections.Immutable': 'ImmutableArray ImmutableDictionary ImmutableHashSet',
    'System.Collections.ObjectModel': 'ObservableCollection ReadOnlyCollection ReadOnlyDictionary',
    'System.Collections.Specialized':
      'INotifyCollectionChanged NotifyCollectionChangedAction NotifyCollectionChangedEventArgs',
    'System.ComponentModel': 'INotifyPropertyChanged PropertyChangedEventArgs PropertyChangedEventHandler',
    'System.Diagnostics': 'Stopwatch ProcessStartInfo',
    'System.Globalization': 'CultureInfo NumberStyles DateTimeStyles',
    'System.Text': 'StringBuilder',
    'System.Text.Json': 'JsonSerializerOptions JsonDocument JsonElement',
    'System.Text.RegularExpressions': 'Regex RegexOptions',
    'System.Xml.Linq': 'XDocument XElement',
  }).flatMap(([namespace, types]) => types.split(' ').map((type) => [type, namespace] as const)),
);

const source = `
class Object { void ToString(); void Equals(); void GetHashCode(); void GetType(); void MemberwiseClone(); void ReferenceEquals(); }
class Enum { void HasFlag(); void CompareTo(); void GetTypeCode(); }
class __record { void Deconstruct(); void PrintMembers(); int EqualityContract; }
class IDisposable { void Dispose(); }
class Task<T> { T __awaited; T Result; Task<T> ConfigureAwait(); }
delegate void Each<T>(T value);
class List<T> { T __element; T __item; T First(Each<T> f); T FirstOrDefault(Each<T> f); T Single(Each<T> f);
  List<T> Where(Each<T> f); List<T> OrderBy(Each<T> f); List<T> ToList(); void Any(Each<T> f); void Select(Each<T> f); }
`;

export const library: Library = {
  source,
  closed: words('Object Enum __record IDisposable'),
  root: 'Object',
  isGlobal: (name) => GLOBALS.has(name),
  nameOf: ([name = '', ...rest]) =>
    rest.length ? undefined : LISTS.has(name) ? 'List' : name.replace('ValueTask', 'Task'),
  isStandard: (specifier) => /^System\b/.test(specifier),
};
