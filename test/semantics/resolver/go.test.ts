import assert from 'node:assert/strict';
import { faultsOf, problemsIn, semanticsOf, twins } from '../../support/resolver';

const FERRY = `
//- go.mod
module example.test/ferry
//- store/store.go
package store

type Store interface {
	Save(ticket Ticket) error
	Find(id string) (*Ticket, error)
}

type Stamped struct{ At int }

func (s Stamped) Age() int { return 0 }

type Ticket struct {
	Stamped
	Seat  int
	Price func(seat int) int
}

type Tickets []*Ticket

const (
	Open = iota
	Closed
)

func New(path string, options ...string) Store { return nil }
func Pair() (string, int) { return "", 0 }
func Seat(name string, row int) {}
func First[T any](items []T) T { return items[0] }
//- store/ticket.go
package store

func (t *Ticket) Void(reason string) error {
	return nil
}
`;

const inMain = (body: string, imports = '"example.test/ferry/store"') =>
  `//- cmd/main.go\npackage main\n\nimport ${imports}\n\nfunc run(s store.Store) {\n${body}\n}\n${FERRY}`;

describe('the resolver on Go', () => {
  const cases: Record<string, [string, ...string[]]> = {
    'a name that nothing declares': ['«run¦walk»(s)', 'unknown-name walk'],
    'a local outside its block': ['if seat := 1; seat > 0 { «_ = seat }¦}; _ = seat»', 'unknown-name seat'],
    "a package's constant, passed as an argument": ['print(store.«Closed¦Shut»)', 'unknown-member Shut'],
    "an interface's method": ['s.«Find¦Load»("a")', 'unknown-member Load'],
    'a method in another file, on one of several results': [
      't, _ := s.Find("a")\nt.«Void¦Cancel»("late")',
      'unknown-member Cancel',
    ],
    'a member of an embedded struct': ['var t store.Ticket\nt.«Age¦Days»()', 'unknown-member Days'],
    'the elements of a range over a named slice': [
      'for _, t := range (store.Tickets{}) { _ = t.«Seat¦Row» }',
      'unknown-member Row',
    ],
    "a map's values": ['m := make(map[string]store.Ticket)\n_ = m["a"].«Seat¦Row»', 'unknown-member Row'],
    'the case of a type switch': [
      'switch v := any(s).(type) {\ncase *store.Ticket:\n_ = v.«Seat¦Row»\ndefault:\n_ = v\n}',
      'unknown-member Row',
    ],
    "a generic function's result": ['_ = store.First([]store.Ticket{}).«Seat¦Row»', 'unknown-member Row'],
    'the rows of a table': [
      'for _, row := range []struct{ want int }{{«want¦got»: 1}} { _ = row.«want¦need» }',
      'unknown-field got',
      'unknown-member need',
    ],
    'too few arguments beside a variadic parameter': ['store.New(«"a", "b", "c"¦»)', 'argument-count New'],
    'too many arguments': ['s.Find("a"«¦, 1»)', 'argument-count Find'],
    'a call whose results are the arguments': ['store.Seat(store.«Pair()¦New("a")»)', 'argument-count Seat'],
    'a call of a field': ['store.Ticket{}.Price(«1¦»)', 'argument-count Price'],
    "a literal's fields, which are not those of what it embeds": [
      '_ = &store.Ticket{«Stamped: store.Stamped{At: 1}¦At: 1»}',
      'unknown-field At',
    ],
    'the keys of a map literal': ['_ = map[int]int{«store.Open¦Seat»: 1}', 'unknown-name Seat'],
  };
  for (const [name, [body, ...expected]] of Object.entries(cases))
    it(`checks ${name}`, () => twins(inMain(body), ...expected));

  it('says how a call is wrong, and where the function is', async () => {
    const [problem] = await problemsIn(inMain('store.Seat("a")'));
    assert.equal(problem!.detail, 'takes 2 arguments, and is given 1, without row');
    assert.equal(problem!.definition!.file, 'store/store.go');
  });

  it("tells the project's packages from outside ones", async () => {
    const imports = '(\n"os"\n"example.test/ferry/store"\n"example.test/ferry/«store¦stock»"\n"gopkg.in/yaml.v3"\n)';
    const problems = await twins(inMain('yaml.Load(os.Args)', imports), 'unknown-module example.test/ferry/stock');
    assert.deepEqual(
      problems.filter(({ kind }) => kind === 'external-module').map(({ name }) => name),
      ['gopkg.in/yaml.v3'],
    );
  });

  it('follows a nested module, and a package named otherwise than its folder', () =>
    twins(
      `
      //- main.go
      package main
      import "example.test/tools/go-clock/v2"
      func main() { timer.«Start¦Begin»() }
      //- tools/go.mod
      module example.test/tools
      //- tools/go-clock/v2/clock.go
      package timer
      func Start() {}
      `,
      'unknown-member Begin',
    ));

  it('goes on as if a package that lacks its import were imported', async () => {
    const problems = await problemsIn(inMain('time.Now()\nstore.New()', '_ "os"'));
    assert.deepEqual(faultsOf(problems).slice(1), [
      'missing-import time',
      'missing-import store',
      'argument-count New',
    ]);
  });

  it('takes a name that lacks its import for a package only where some use of it fits', async () => {
    const membersIn = async (body: string) =>
      faultsOf(await problemsIn(`//- a.go\npackage a\nfunc f() { ${body} }${FERRY}`)).filter((fault) =>
        fault.includes('member'),
      );
    assert.deepEqual(await membersIn('store.Close()'), []);
    assert.deepEqual(await membersIn('store.Pair(); store.Close()'), ['unknown-member Close']);
  });

  it("keeps a test's helpers from the package's own code", () =>
    twins(
      `//- store/«more_test¦more».go\npackage store\nfunc use() { helper() }\n//- store/a_test.go\npackage store\nfunc helper() {}${FERRY}`,
      'unknown-name helper',
    ));

  it('takes a struct that embeds an outside type as open', () =>
    twins(
      `
      //- a.go
      package a
      import «"net/http"¦"sync"»
      type Client struct{ «http.Client¦sync.Mutex» }
      func use(c Client) { c.Lock(); c.Do() }
      `,
      'unknown-member Do',
    ));

  const FAKE = `//- store/fake.go
package store
type Fake struct{}
func (f *Fake) Save(ticket Ticket) error { return nil }
«func (f *Fake) Find(id string) (*Ticket, error) { return nil, nil }¦»
`;

  it('holds a type to the interface that it is assigned to', async () => {
    const [problem] = await twins(`${FAKE}var _ Store = (*Fake)(nil)${FERRY}`, 'unimplemented Store');
    assert.deepEqual([problem!.owner, problem!.names], ['Fake', ['Find']]);
  });

  it('finds the types that have all the methods of an interface', async () => {
    const { semantics, definition } = semanticsOf(`${FAKE.replace(/«|¦»/g, '')}
type Half struct{}
func (Half) Save(ticket Ticket) error { return nil }
type Other struct{ Half }
func (Other) Find(id int) bool { return false }${FERRY}`);
    const store = definition('store/store.go', 'Store');
    assert.deepEqual(
      (await semantics.implementersOf(store)).map(({ name }) => name),
      ['Fake'],
    );
    const { members, isOpen } = (await semantics.membersOf(store))!;
    assert.deepEqual([members.map(({ name, isAbstract }) => isAbstract && name), isOpen], [['Save', 'Find'], false]);
  });
});
