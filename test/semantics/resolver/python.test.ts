import assert from 'node:assert/strict';
import { faultsOf, problemsIn, semanticsOf, twins } from '../../support/resolver';

const ORCHARD = `
//- pyproject.toml
dependencies = ["pytest-mock"]
//- src/orchard/__init__.py
from .trees import Tree, water
//- src/orchard/trees.py
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import Enum

class State(Enum):
    DORMANT = 1

@dataclass
class Plant:
    name: str
    tags: list = field(default_factory=list)

@dataclass
class Tree(Plant):
    height: int = 0

    def prune(self, length): ...

    @property
    def twin(self) -> "Tree": ...

class Grove:
    def __init__(self, tree: Tree):
        self.oldest = tree

    async def find(self) -> Tree | None: ...

class Pump(ABC):
    @abstractmethod
    def start(self): ...

def water(tree, *, litres): ...
//- src/orchard/models.py
from django.db import models

class Farm(models.Model):
    def harvest(self, year): ...

class Row(models.Model):
    farm = models.ForeignKey("orchard.Farm")
//- tests/conftest.py
import pytest
from orchard import Tree

@pytest.fixture
def tree():
    yield Tree("oak")
//- build/lib/orchard/__init__.py
def fell(): ...
`;

const IMPORTS = `import pytest
from typing import Optional
from unittest.mock import patch
from orchard import Tree, water
from orchard.models import Row
from orchard.trees import Grove, Pump, State`;
const inTest = (code: string) => `//- tests/test_trees.py\n${IMPORTS}\n${code}\n${ORCHARD}`;

describe('the resolver on Python', () => {
  const cases: Record<string, [string, ...string[]]> = {
    'a name that nothing declares': ['def f(rows):\n  return [«row¦item» for row in rows]', 'unknown-name item'],
    "a class's names, which its methods do not see": [
      'class A:\n  LIMIT = 1\n  def f(self, n=LIMIT):\n    return «self.¦»LIMIT',
      'unknown-name LIMIT',
    ],
    'a module of the project': ['import orchard.«trees¦bushes»', 'unknown-module orchard.bushes'],
    'an imported name, whatever a built copy has': ['from orchard import «trees¦fell»', 'not-exported fell'],
    "an enum's case": ['print(State.«DORMANT.value¦FRUITING»)', 'unknown-member FRUITING'],
    'an optional parameter': ['def f(t: Optional[Tree]):\n  t.«name¦kind»', 'unknown-member kind'],
    'a field that a method assigns, and a property': ['Grove(None).oldest.twin.«height¦width»', 'unknown-member width'],
    'an awaited result': ['async def f(g: Grove):\n  (await g.find()).«prune¦cut»(1)', 'unknown-member cut'],
    "a dictionary's items": [
      'def f(all: dict[str, Tree]):\n  for key, t in all.items():\n    t.«name¦kind»',
      'unknown-member kind',
    ],
    'a member of a subclass': [
      'class Oak(«Tree¦Grove»):\n  acorns = 0\ndef f(t: Tree):\n  t.acorns',
      'unknown-member acorns',
    ],
    'a member that is set from outside': ['t = Tree("a")\nt.«age¦years» = 1\nprint(t.age)', 'unknown-member age'],
    'a class with dynamic members': [
      'class Bag:\n  def «__getattr__¦get»(self, name): ...\nBag().anything',
      'unknown-member anything',
    ],
    'an argument that is only taken by name': ['water(1, «litres=¦»2)', 'argument-count water'],
    'a keyword': ['water(1, «litres¦gallons»=2)', 'unknown-argument gallons'],
    'spread arguments': ['def f(all):\n  water(«*all¦all», litres=1«¦, **all)\n  water(all»)', 'argument-count water'],
    "a dataclass's inherited fields": ['Tree(«"oak", ¦»height=2)', 'argument-count Tree'],
    'an inherited constructor, and super': [
      'class Wood(Grove):\n  def f(self):\n    super().«find¦f»()\nWood(«None¦»)',
      'unknown-member f',
      'argument-count Wood',
    ],
    'a function under a decorator that may change it': [
      'from functools import cache\nfrom celery import task\n@«task¦cache»\ndef f(a): ...\nf()',
      'argument-count f',
    ],
    'a method that an earlier outside base may hide': [
      'import web\nclass A(«web.Base, Tree¦Tree, web.Base»): ...\nA("a").prune()',
      'argument-count prune',
    ],
    'a method that its own class body calls': [
      'class A:\n  def make(kind): ...\n  rule = make(1)\nA().make(«¦1»)',
      'argument-count make',
    ],
    'what every module has': [
      'from orchard import «__file__¦__version__»\npatch("orchard.trees.open")',
      'not-exported __version__',
    ],
    'a field that a class body assigns to self': [
      'class A:\n  self = None\n  self.«size¦other» = 1\nA().size',
      'unknown-member size',
    ],
    'an abstract method': ['class Hand(Pump):\n  def «start¦begin»(self): ...', 'unimplemented Pump'],
    'a fixture': ['def test_a(tmp_path, mocker, «tree¦bush»): ...', 'unknown-fixture bush'],
    "a fixture's type": ['def test_a(tree):\n  tree.prune(«1¦»)', 'argument-count prune'],
    'parameters that a mark or a patch fills': [
      '@pytest.mark.parametrize("a, b", [])\n@patch("orchard.water"«¦, None»)\ndef test_a(fake, a, b): ...',
      'unknown-fixture fake',
    ],
    'the target of a patch': ['patch("os.anything")\npatch("orchard.trees.«water¦soak»")', 'not-exported soak'],
    'the attribute of a patched object': ['patch.object(Tree, "«prune¦cut»")', 'unknown-member cut'],
    'the methods of a path': [
      'def test_a(tmp_path):\n  (tmp_path / "a").parent.«read_text¦slurp»()',
      'unknown-member slurp',
    ],
    "a Django model's methods, through its manager and a relation": [
      'row = Row.objects.filter().«first¦earliest_one»()\nRow().farm.«harvest¦reap»(row.farm_id, *row.tree_set.all())',
      'unknown-member earliest_one',
      'unknown-member reap',
    ],
    'what a factory makes': [
      'import factory\nclass TreeFactory(factory.Factory):\n  class Meta:\n    model = Tree\nTreeFactory().«name¦kind»\nTreeFactory.create().prune(«1¦»)',
      'unknown-member kind',
      'argument-count prune',
    ],
  };
  for (const [name, [code, ...expected]] of Object.entries(cases))
    it(`checks ${name}`, () => twins(inTest(code), ...expected));

  it('goes on as if a class that lacks its import were imported', async () => {
    const problems = await problemsIn(`//- src/orchard/new.py\njson.dumps(Grove())${ORCHARD}`);
    assert.deepEqual(faultsOf(problems), ['missing-import json', 'missing-import Grove', 'argument-count Grove']);
  });

  it('does not guess where other files import the same name from outside', async () => {
    const faults = async (other: string) =>
      faultsOf(await problemsIn(`//- src/orchard/new.py\nGrove()\n//- b.py\n${other}${ORCHARD}`));
    assert.deepEqual(await faults('from forest import Grove'), ['missing-import Grove']);
    assert.deepEqual(await faults('from orchard.trees import Grove'), ['missing-import Grove', 'argument-count Grove']);
  });

  it('names the owner of a member that an outside base may have', async () => {
    const problems = await problemsIn(
      '//- a.py\nimport web\nclass Page(web.View):\n  title = 1\nPage().render(other.size)',
    );
    assert.deepEqual(
      problems.map(({ kind, name, owner, names }) => [kind, name, owner, kind === 'unknown-name' ? [] : names]),
      [
        ['external-module', 'web', undefined, undefined],
        ['unresolved-member', 'render', 'Page', ['title']],
        ['unknown-name', 'other', undefined, []],
        ['unresolved-member', 'size', undefined, undefined],
      ],
    );
  });

  it('finds the concrete subclasses of an abstract class', async () => {
    const { semantics, definition } = semanticsOf(inTest('class Hand(Pump): ...\nclass Foot(Hand): ...'));
    const found = await semantics.implementersOf(definition('src/orchard/trees.py', 'Pump'));
    assert.deepEqual(
      found.map(({ name }) => name),
      ['Hand', 'Foot'],
    );
  });
});
