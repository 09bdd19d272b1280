import { type Library, words } from '../../language';

const GLOBALS = words(
  'any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint uint8',
  'uint16 uint32 uint64 uintptr iota true false nil append cap clear close complex copy delete imag len make max min new',
  'panic print println real recover',
);
const BASIC = 'bool byte float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64';

/** The standard packages that code commonly names. */
export const STANDARD_PACKAGES = words(
  'ast atomic base32 base64 big binary bits bufio bytes cmp context crc32 csv debug driver ecdsa ed25519 embed errors',
  'exec filepath flag fmt fnv fs fstest gzip heap hex hmac html http httptest httputil io iotest iter json log maps math',
  'md5 mime multipart net netip os path pem pprof rand reflect regexp rsa runtime sha1 sha256 sha512 signal slices slog',
  'smtp sort sql strconv strings subtle sync synctest syscall tabwriter tar template testing time tls unicode unsafe url',
  'utf16 utf8 x509 xml zip',
);

/** A package's type goes by `package_Type`. */
const source = `package library
type __slice[T any] struct { __key int; __element T }
type __map[K any, V any] struct { __key K; __element V }
type __channel[T any] struct { __key T; __element T }
type error interface { Error() string }
type sync_Mutex interface { Lock(); Unlock(); TryLock() bool }
type sync_RWMutex interface { sync_Mutex; RLock(); RUnlock(); TryRLock() bool; RLocker() any }
type io_Closer interface { Close() error }
type fmt_Stringer interface { String() string }
${BASIC.replace(/\w+ ?/g, 'type $& struct{}\n')}
`;

export const library: Library = {
  source,
  closed: words(BASIC, '__slice __map __channel error sync_Mutex sync_RWMutex io_Closer fmt_Stringer'),
  isGlobal: (name) => GLOBALS.has(name),
  nameOf: (path) => path.join('_'),
  isStandard: (specifier) => !/^[^/]*\./.test(specifier),
};
