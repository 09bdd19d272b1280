import { filesOf } from '../../support/check';
import { testTwins } from '../../support/twins';

const SHOP = filesOf(`
  //- shop/till.py
  def close_till(drawer):
      return drawer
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
    'risky wrong-arguments': [
      'Add to ´Shop/Till.cs´:\n\n´´´csharp\npublic int Finish() { return Close(1, count: true«, "end"¦»); }\n´´´',
    ],
  });
});
