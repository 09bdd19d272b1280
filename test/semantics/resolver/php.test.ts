import assert from 'node:assert/strict';
import { problemsIn, twins } from '../../support/resolver';

const APP = String.raw`
//- composer.json
{ "autoload": { "psr-4": { "App\\": "app/" } } }
//- app/Cart.php
<?php
namespace App;
class Cart {
  use Counts;
  public function __construct(public readonly Size $size) {}
  /** @return list<Cart> */
  public function parts(int $depth, bool $all = false): array {}
}
//- app/Counts.php
<?php
namespace App;
trait Counts { public function total(): int {} }
//- app/Size.php
<?php
namespace App;
enum Size: string implements \Other\HasLabel { case Small = 's'; }
//- app/Store.php
<?php
namespace App;
interface Store { public function save(): void; }
//- app/Models/User.php
<?php
namespace App\Models;
class User extends \Illuminate\Database\Eloquent\Model { public function join(int $team) {} }
//- app/Magic.php
<?php
namespace App;
class Magic { public function __call($name, $arguments) {} }
//- tests/Pest.php
<?php
function makeCart(): App\Cart {}
`;
const body = (code: string, uses = '') =>
  `//- app/main.php\n<?php\nnamespace App;\n${uses}\nfunction run(Cart $cart) { ${code} }${APP}`;

describe('PHP', () => {
  it('finds a helper that nothing provides', () => twins(body('«makeCart¦buildCart»();'), 'unknown-name buildCart'));
  it("knows a trait's methods, through a docblock's list", () =>
    twins(body('foreach ($cart->parts(1) as $part) $part->«total¦sum»();'), 'unknown-member sum'));
  it('knows promoted properties', () => twins(body('app(Cart::class)->«size¦shape»->value;'), 'unknown-member shape'));
  it('closes an enum that implements an outside interface', () =>
    twins(body('Size::cases(); Size::«Small¦Tiny»;'), 'unknown-member Tiny'));
  it("checks a constructor's arguments", () => twins(body('new Cart(«Size::Small¦»);'), 'argument-count Cart'));
  it('checks named arguments', () => twins(body('$cart->parts(1, «all¦every»: true);'), 'unknown-argument every'));
  it('knows what a factory makes, as if its class were imported', () =>
    twins(
      body('User::factory()->create()->join(«1¦»);', '«use App\\Models\\User;¦»'),
      'missing-import User',
      'argument-count join',
    ));
  it('finds an import of a class that is not there', () =>
    twins(body('', 'use App\\Models\\«User¦Team»; use Other\\Thing;'), 'unknown-module App\\Models\\Team'));
  it('takes a relative name for one that may lack its import', () =>
    twins(body('«¦\\App\\»Tables\\Column::make();'), 'unknown-module App\\Tables\\Column'));
  it('finds what a class lacks', () =>
    twins(body('new class implements Store { «function save(): void {}¦» };'), 'unimplemented Store'));
  it("knows a model's relations, and leaves its other members open", async () => {
    const problems = await problemsIn(body('$user = new Models\\User(); $user->belongsTo(); $user->leave();'));
    assert.deepEqual(
      problems.map(({ kind, name }) => [kind, name]),
      [['unresolved-member', 'leave']],
    );
  });
  it('takes a class with __call as open', async () => {
    const problems = await problemsIn(body('(new Magic())->anything();'));
    assert.deepEqual(
      problems.map(({ kind, owner }) => [kind, owner]),
      [['unresolved-member', 'Magic']],
    );
  });
});
