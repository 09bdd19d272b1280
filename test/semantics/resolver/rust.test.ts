import assert from 'node:assert/strict';
import { faultsOf, problemsIn, semanticsOf, twins } from '../../support/resolver';

const FERRY = `
//- Cargo.toml
[package]
name = "ferry"
[dependencies]
tokio = "1"
ferry-fares = { path = "fares" }
//- src/lib.rs
mod app;
mod refunds;
pub mod store;
pub use store::*;
//- src/store/mod.rs
mod ticket;
pub use ticket::{State, Ticket};
pub type Outcome<T> = Result<T, String>;
pub trait Store: Send {
    async fn find(&self, id: u32) -> Outcome<Option<Ticket>>;
    fn count(&self) -> usize {
        0
    }
}
//- src/store/ticket.rs
#[derive(Debug, Clone, Default)]
pub struct Ticket { pub seat: u32, pub state: State }
pub enum State { Open, Held(Ticket), Void { reason: String } }
impl Ticket {
    pub fn new(seat: u32) -> Self {
        todo!()
    }
    pub fn price(&self, zone: u8) -> u32 {
        0
    }
}
//- src/refunds.rs
impl crate::Ticket {
    pub fn refund(&self) {}
}
//- fares/Cargo.toml
[package]
name = "ferry-fares"
//- fares/src/lib.rs
pub fn base() -> u32 { 1 }
`;

const inApp = (code: string) =>
  `//- src/app.rs\nuse std::sync::Arc;\nuse crate::{Outcome, State, Store, Ticket};\n${code}\n${FERRY}`;
const inBody = (body: string) => inApp(`async fn run(store: Arc<dyn Store>, ticket: &Ticket) {\n${body}\n}`);

describe('the resolver on Rust', () => {
  const bodies: Record<string, [string, ...string[]]> = {
    'a name that nothing declares': ['let seat = 1; drop(«seat¦row»);', 'unknown-name row'],
    "a trait object's method through a pointer": ['store.clone().«count¦total»();', 'unknown-member total'],
    'a value behind await, ?, an alias and unwrap': [
      'store.find(1).await?.unwrap().«price¦cost»(1);',
      'unknown-member cost',
    ],
    'a method from an impl in another file': ['Ticket::new(1).«refund¦repay»();', 'unknown-member repay'],
    'a field that is called as a method': ['ticket.«seat¦seat()»;', 'unknown-member seat'],
    'a variable that hides an earlier one': [
      'let store = ticket.clone(); store.«refund¦count»();',
      'unknown-member count',
    ],
    'a variant': ['let _ = State::«Open¦Shut»;', 'unknown-member Shut'],
    'what a pattern binds': [
      'if let Ok(Some(t)) = store.find(1).await { match t.state { State::Held(h) => h.«seat¦row», _ => 0 }; }',
      'unknown-member row',
    ],
    "a closure's parameter": ['vec![Ticket::default()].iter().map(|t| t.«seat¦row»);', 'unknown-member row'],
    'a value behind a lock': [
      'let shared = Arc::new(tokio::sync::Mutex::new(Ticket::new(1))); Arc::clone(&shared).lock().await.«seat¦row»;',
      'unknown-member row',
    ],
    "a macro's arguments": [
      'assert_eq!(ticket.price(«1¦»), 2, "{}", x = 1); assert!(matches!(ticket.state, State::«Void¦Gone» { .. }));',
      'argument-count price',
      'unknown-member Gone',
    ],
    'a method that is called through its type': ['Ticket::price(«ticket, ¦»1);', 'argument-count price'],
    "a tuple variant's fields": ['State::Held(«ticket.clone()¦»);', 'argument-count Held'],
    'a field that a literal lacks': ['Ticket { seat: 1, «..Default::default()¦» };', 'missing-field Ticket'],
    'a field that the type lacks': ['State::Void { «reason¦why»: todo!() };', 'unknown-field why'],
    'a crate of the workspace': ['ferry_fares::«base¦rate»();', 'unknown-member rate'],
  };
  for (const [name, [body, ...expected]] of Object.entries(bodies))
    it(`checks ${name}`, () => twins(inBody(body), ...expected));

  const items: Record<string, [string, ...string[]]> = {
    'an import through re-exports': ['use crate::store::«Ticket as T¦Pass»;', 'not-exported Pass'],
    'a module whose file is not there': ['«mod gone {}¦mod gone;»\nuse self::gone;', 'unknown-module gone'],
    'a test module, which sees only what it imports': [
      'fn helper() {}\nmod tests { «use super::*;¦» fn t() { helper(); } }',
      'missing-import helper',
    ],
    'the bounds of a type parameter': [
      'fn f<S>(s: S) where S: Store + Clone { s.«count¦total»(); }',
      'unknown-member total',
    ],
    'what Deref leads to': [
      'struct Pass(Ticket);\nimpl std::ops::Deref for Pass { type Target = Ticket; fn deref(&self) -> &Ticket { &self.0 } }\nfn f(p: Pass) { p.«refund¦repay»(); }',
      'unknown-member repay',
    ],
    'a type with an unknown derive as open': [
      '#[derive(«clap::Parser¦Debug»)]\nstruct Options;\nfn f() { Options::parse(); }',
      'unknown-member parse',
    ],
    'a type with an outside trait as open': [
      'struct Seats;\nimpl «Iterator¦Drop» for Seats {}\nfn f(s: Seats) { s.sum(); }',
      'unknown-member sum',
    ],
    'a trait that is implemented for every type': [
      'trait Tap { fn tap(&self) {} }\nimpl«<T> Tap for T¦ Tap for State» {}\nfn f(t: Ticket) { t.tap(); }',
      'unknown-member tap',
    ],
    'a name that a macro may declare': ['make_id!(«SeatId¦RowId»);\nfn f(id: SeatId) {}', 'unknown-name SeatId'],
    'a call of a field that holds a function': [
      'struct Hook { run: Box<dyn Fn(u8)> }\nfn f(h: Hook) { (h.run)(«1¦»); }',
      'argument-count run',
    ],
    'an impl against its trait': [
      'struct Fake;\nimpl Store for Fake { async fn «find¦load»(&self, id: u32) -> Outcome<Option<Ticket>> { todo!() } }',
      'unimplemented Store',
      'unknown-member load',
    ],
  };
  for (const [name, [code, ...expected]] of Object.entries(items))
    it(`checks ${name}`, () => twins(inApp(code), ...expected));

  it('goes on as if a type that lacks its import were imported', async () => {
    const problems = await problemsIn(`//- src/app.rs\nfn f(t: Arc<Ticket>) { t.price(); }${FERRY}`);
    assert.deepEqual(faultsOf(problems), ['missing-import Arc', 'missing-import Ticket', 'argument-count price']);
    assert.equal(problems[1]!.definition!.file, 'src/store/ticket.rs');
  });

  it('reports a crate from outside, and not the standard library', async () => {
    const problems = await problemsIn(inApp('use serde_json::Value;\nfn f() { rand::random(); std::env::args(); }'));
    assert.deepEqual(
      problems.map(({ kind, name }) => `${kind} ${name}`),
      ['external-module serde_json', 'external-module rand'],
    );
  });

  it('gives a file that is pasted into another the benefit of its names', () =>
    twins(
      `//- tests/parts/one.rs\nfn t() { helper(); }\n//- tests/all.rs\n«include!("parts/one.rs");¦»\nfn helper() {}${FERRY}`,
      'unknown-name helper',
    ));

  it('finds the implementers of a trait, also in a test module', async () => {
    const { semantics, definition } = semanticsOf(
      inApp('mod tests { use super::*; struct Fake; impl Store for Fake {} }'),
    );
    const store = definition('src/store/mod.rs', 'Store');
    assert.deepEqual(
      (await semantics.implementersOf(store)).map(({ name }) => name),
      ['Fake'],
    );
    const { members } = (await semantics.membersOf(store))!;
    assert.deepEqual(
      members.map(({ name, isAbstract }) => [name, isAbstract]),
      [
        ['find', true],
        ['count', false],
      ],
    );
  });
});
