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

  it('puts a Go method beside its type, though the words before it name a test file', () =>
    check(`
    //- plan.md
    Give the fake in ´yard_test.go´ a stub.
    ´´´go
    func (y *Yard) Launch() int { return y.berths + helper() }
                                                    ^^^^^^ risky code-name-not-found
    ´´´
    //- yard.go
    package yard
    type Yard struct{ berths int }
    //- yard_test.go
    package yard
    func helper() int { return 0 }
  `));

  it('takes a method that a sibling overrides as one of their outside base, and not that of a stranger', () =>
    check(`
    //- plan.md
    Add to ´merge.py´:
    ´´´python
    class Merge(web.FormView):
        def form_valid(self):
            self.form_invalid()
            self.moor_boat()
                 ^^^^^^^^^ risky code-member-not-found
    ´´´
    //- merge.py
    import web
    //- edit.py
    import web
    class Edit(web.FormView):
        def form_valid(self): pass
        def form_invalid(self): pass
    //- yard.py
    class Yard:
        def moor_boat(self): pass
  `));

  it('does not write a block over the module that it imports', () =>
    check(`
    //- plan.md
    Create this, to try ´yard/boats.py´:
    ´´´python
    from yard.boats import moor
    moor(1)
    moor()
    ^^^^ risky wrong-arguments
    ´´´
    //- yard/__init__.py
    //- yard/boats.py
    def moor(berth): pass
  `));

  it('keeps a constant at the top level with the function beside it', () =>
    check(`
    //- plan.md
    In ´yard.py´, after ´Yard´, add:
    ´´´python
    BERTHS = {}
    def moor():
        return BERTHS, moor(1)
                       ^^^^ risky wrong-arguments
    ´´´
    //- yard.py
    import os
    class Yard:
        size = 1
  `));
});
