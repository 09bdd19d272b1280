import { check } from '../../support/check';

describe('the dry run of proposed Python, Go and Rust', () => {
  it('keeps the body of a method that a later summary shows as one line', () =>
    check(`
    //- plan.md
    Add to ´Yard´ in ´yard.py´:
    ´´´python
    def launch(self):
        self.moor()
        return self.moor(1)
                    ^^^^ risky wrong-arguments
    ´´´
    In the end, ´yard.py´ has:
    ´´´python
    class Yard:
        def launch(self): ...
    ´´´
    //- yard.py
    class Yard:
        def moor(self):
            pass
  `));

  it('replaces a function that takes self at the top level', () =>
    check(`
    //- plan.md
    In ´tasks.py´, replace ´launch´ with:
    ´´´python
    def launch(self):
        moor(1)
        ^^^^ risky wrong-arguments
        moor()
    ´´´
    //- tasks.py
    def moor(): pass
    def launch(self):
        pass
  `));

  it('checks a block in which a comment stands for a value', () =>
    check(`
    //- plan.md
    Add to ´src/lib.rs´:
    ´´´rust
    fn launch() {
        let berth = /* find one */;
        moor(berth);
        moor();
        ^^^^ risky wrong-arguments
    }
    ´´´
    //- src/lib.rs
    fn moor(berth: u8) {}
  `));
});
