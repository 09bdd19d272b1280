const NOUNS = [
  'Invoice',
  'Basket',
  'Refund',
  'Voucher',
  'Parcel',
  'Account',
  'Booking',
  'Supplier',
  'Catalog',
  'Payout',
  'Review',
];
const FILES_PER_FOLDER = 50;

export const times = <Value>(count: number, make: (index: number) => Value) =>
  Array.from({ length: count }, (_, index) => make(index));

/** The names in the codebase's nth file. Three files in ten are Python. */
export function moduleAt(index: number) {
  const isPython = index % 10 >= 7;
  const name = `${NOUNS[index % NOUNS.length]}${index}`;
  const stem = name.toLowerCase();
  const area = `area${Math.floor(index / FILES_PER_FOLDER)}`;
  const [folder, extension] = isPython ? [`services/${area}`, 'py'] : [`src/${area}`, 'ts'];
  return {
    index,
    isPython,
    name,
    stem,
    folder,
    extension,
    path: `${folder}/${stem}.${extension}`,
    store: `${name}Store`,
    load: isPython ? `load_${stem}` : `load${name}`,
    price: isPython ? `price_${stem}` : `price${name}`,
    method: isPython ? 'find_by_id' : 'findById',
    /** Where `price` is declared. */
    priceLine: isPython ? 19 : 24,
  };
}

export type Module = ReturnType<typeof moduleAt>;

/** Each file imports the one before it in its folder and language, so that a change has users. */
export function sourceOf(module: Module) {
  const before = [0, 7].includes(module.index % 10) ? undefined : moduleAt(module.index - 1);
  return (module.isPython ? python : typeScript)(module, before);
}

function typeScript({ name, store, load, price }: Module, before?: Module) {
  return `${before ? `import { ${before.price} } from './${before.stem}';` : '// The first module of its chain.'}

export interface ${name} {
  readonly id: string;
  readonly cents: number;
}

export class ${store} {
  private readonly rows = new Map<string, ${name}>();

  findById(id: string): ${name} | undefined {
    return this.rows.get(id);
  }

  save(row: ${name}): void {
    this.rows.set(row.id, row);
  }
}

export function ${load}(store: ${store}, id: string): ${name} {
  return store.findById(id) ?? { id, cents: 0 };
}

export function ${price}(cents: number, rate: number): number {
  const net = ${before ? `${before.price}(cents, 0)` : 'cents'};
  return Math.round(net * (1 + rate));
}
`;
}

function python({ store, load, price }: Module, before?: Module) {
  return `${before ? `from .${before.stem} import ${before.price}` : '# The first module of its chain.'}


class ${store}:
    def __init__(self):
        self.rows = {}

    def find_by_id(self, row_id):
        return self.rows.get(row_id)

    def save(self, row):
        self.rows[row["id"]] = row


def ${load}(store, row_id):
    return store.find_by_id(row_id) or {"id": row_id, "cents": 0}


def ${price}(cents, rate):
    net = ${before ? `${before.price}(cents, 0)` : 'cents'}
    return round(net * (1 + rate))
`;
}
