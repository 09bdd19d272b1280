import { filesOf } from '../../support/check';
import { testTwins } from '../../support/twins';

const SHOP = filesOf(`
  //- shop/till.py
  def close_till(drawer):
      return drawer
  //- shop/cart.py
  class Cart:
      rows: list
      total: int
  //- shop/view.py
  from shop.cart import Cart
  from shop.till import close_till
  //- go.mod
  module shop
  //- till/till.go
  package till
  type Drawer struct{ Coins int }
  type Till struct {
  	Name string
  }
  //- Shop/Till.cs
  namespace Shop;
  public class Till {
    public static int Close(int drawer, bool count, string note) => drawer;
    public int Run() { return 0; }
  }
`);

describe('code as plans write it', () => {
  testTwins(SHOP, {
    'risky code-name-not-found': [
      'In ´shop/till.py´, change ´close_till´ to end with:\n\n´´´python\n    if drawer:\n        coin_count, note_count = drawer\n' +
        '    else:\n        coin_count = note_count = 0\n    «print¦log_totals»(coin_count, note_count)\n´´´',
    ],
    'risky code-name-not-found opensAt': [
      '### Task 1: Hours\n\n- Create: ´till/hours.go´\n- Test: ´till/hours_test.go´\n\n´´´go\npackage till\n\nimport "time"\n\n' +
        'func «opensAt¦closesAt»(t time.Time) bool { return time.Now().After(t) }\n´´´\n\n### Task 2: Door\n\nCreate ´till/door.go´:\n\n' +
        '´´´go\npackage till\n\nimport "time"\n\nfunc IsOpen() bool { return opensAt(time.Now()) }\n´´´',
    ],
    'risky removed-symbol-in-use close_till': [
      '### Task 1: Drop\n\nDelete ´close_till´ from ´shop/till.py´.\n\n### Task 2: Tidy\n\nSee to the rest.\n\n' +
        '### Task 3: Sweep\n\nRun ´grep -rn "close_till" «shop¦till»/´.',
    ],
    'risky code-member-not-found': [
      'In ´till/till.go´, add to ´Till´:\n\n´´´go\n«cashDrawer¦spare» *Drawer\n´´´\n\nAdd to ´till/till.go´:\n\n' +
        '´´´go\nfunc (till *Till) Count() int { return till.cashDrawer.Coins }\n´´´',
    ],
    'risky removed-symbol-in-use': ['In ´shop/cart.py´, delete the ´Cart´ «fields¦class».'],
    'risky wrong-arguments': [
      'Add to ´shop/till.py´:\n\n´´´python\ndef sum_coins(coins: tuple[int, ...], rate):\n    return coins\n\n' +
        'def sum_none():\n    return sum_coins(()«, 1¦»)\n´´´',
      'Add to ´Shop/Till.cs´:\n\n´´´csharp\npublic int Finish() { return Close(1, count: true«, "end"¦»); }\n´´´',
    ],
  });
});
