import assert from 'node:assert/strict';
import { faultsOf, problemsIn, twins } from '../../support/resolver';

function go(body: string) {
  return `
//- dock/use.go
package dock

func board(ferry *Ferry, ticket Ticket, any interface{}, log Log) (*Ticket, error) {
	${body}
	return nil, nil
}
//- go.mod
module example.test/ferry
//- dock/dock.go
package dock

import ("database/sql"; "time"; "example.test/other/keys")

type Deck string
type Log interface{ Note(text string) }
type Ticket struct { Seat int; Deck Deck; Note sql.NullString; Wait time.Duration; Key keys.Key }
type Ferry struct{ Ticket; Name string }

func (f *Ferry) Seat(ticket Ticket, rows ...int) {}
func Open(name string) *Ferry { return nil }
func Find(name string) (*Ferry, error) { return nil, nil }
func Keep[T any](value T, log Log) {}
`;
}

function java(body: string) {
  return `
//- Use.java
import java.util.UUID;
class Use { Ticket board(Ferry ferry, Ticket ticket, Pass pass, Odd odd, UUID id) { ${body} return ticket; } }
//- Ferry.java
import java.util.UUID;
class Ferry { Ferry(String name) {} void seat(Ticket ticket) {} void find(UUID id) {} void find(long number) {} void keep(Object any) {} Ticket next() { return null; } }
//- Ticket.java
class Ticket {}
//- Pass.java
class Pass extends Ticket {}
//- Odd.java
class Odd extends Unseen {}
`;
}

function rust(body: string) {
  return `
//- src/lib.rs
mod dock;
use dock::*;
fn board(ferry: &Ferry, ticket: Ticket, shared: std::sync::Arc<Ticket>) { ${body} }
//- Cargo.toml
[package]
name = "ferry"
//- src/dock.rs
pub struct Ticket { pub seat: u32, pub deck: Option<String> }
pub struct Ferry;
impl Ferry { pub fn seat(&self, ticket: &Ticket, count: usize) {} pub fn name(&self, name: impl Into<String>) {} }
`;
}

describe('types that are certain', () => {
  describe('in Go', () => {
    it('holds an argument to its parameter', async () => {
      const [problem] = await twins(go('ferry.Seat(«ticket¦"12A"», 1, 2)'), 'wrong-type Seat');
      assert.equal(problem?.detail, 'takes Ticket as argument 1, and is given a string');
      await twins(go('Open(«ferry.Name¦ticket.Seat»)'), 'wrong-type Open');
      await twins(go('ferry.Seat(«ferry.Ticket¦*ferry»)'), 'wrong-type Seat');
    });

    it('holds a field to its type, in a literal, an assignment and a comparison', async () => {
      await twins(go('_ = Ticket{Deck: "upper", Wait: 5«¦, Note: "late"»}'), 'wrong-type Note');
      await twins(go('ticket.Deck = «"upper"¦true»'), 'wrong-type Deck');
      await twins(go('_ = ticket.«Deck¦Note» != ""'), 'wrong-type Note');
    });

    it('counts the results that are taken and returned', async () => {
      await twins(go('ferry, _ = «Find¦Open»("a")'), 'wrong-type Open');
      await twins(go('ferry = «Open¦Find»("a")'), 'wrong-type Find');
      await twins(go('if ferry == nil { return «nil, ¦»nil }'), 'wrong-type board');
      await twins(go('if ferry == nil { return «&ticket¦ferry», nil }'), 'wrong-type board');
    });

    it("leaves interfaces, type parameters and a dependency's types alone", async () => {
      const body = 'Keep("a", ferry); ticket.Key = "a"; _ = ticket.Seat == any; ferry.Seat(any.(Ticket))';
      assert.deepEqual(faultsOf(await problemsIn(go(body))), []);
    });
  });

  describe('in Java', () => {
    it('takes a subtype, and any overload that fits', async () => {
      await twins(java('ferry.seat(«pass¦ferry»); ferry.seat(odd); ferry.keep(1);'), 'wrong-type seat');
      await twins(java('ferry.find(id); ferry.find(«7¦"7"»);'), 'wrong-type find');
      await twins(java('new Ferry(«"a"¦id»);'), 'wrong-type Ferry');
    });

    it('holds a local and a result to their types', async () => {
      await twins(java('«Ticket¦String» next = ferry.next();'), 'wrong-type next');
      await twins(java('if (id == null) return «pass¦false»;'), 'wrong-type board');
    });
  });

  describe('in Rust', () => {
    it('holds arguments and fields to their types, through references and pointers', async () => {
      await twins(rust('ferry.seat(&shared, «2¦&[1, 2]»); ferry.name("a");'), 'wrong-type seat');
      await twins(rust('Ticket { seat: 1, deck: «None¦"upper"» };'), 'wrong-type deck');
    });
  });
});
