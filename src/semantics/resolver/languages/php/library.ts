import { type Library, words } from '../../language';

/** Methods of Eloquent's whose names a project may also give to its own. */
const OF_MODELS =
  'belongsTo belongsToMany hasOne hasMany hasManyThrough morphTo morphOne morphMany morphToMany getKey toArray';

const source = `<?php
/** @template T */
class __list { /** @var T */ public $__element; }
class UnitEnum {
  public $name, $value;
  /** @return static[] */ function cases() {}
  function from(): static {}
  function tryFrom(): static {}
}
class Model {
  /** @var static */ public $__model;
  function create(): static {}
  function findOrFail(): static {}
  function firstOrCreate(): static {}
  function fresh(): static {}
  function refresh(): static {}
  ${OF_MODELS.replace(/\w+/g, 'function $&() {}')}
}`;
const MODELS = words(
  'Illuminate.Database.Eloquent.Model Illuminate.Database.Eloquent.Relations.Pivot Illuminate.Foundation.Auth.User',
);

export const library: Library = {
  source,
  closed: words('UnitEnum'),
  isGlobal: () => false,
  nameOf: (path) => (MODELS.has(path.join('.')) ? 'Model' : undefined),
  isStandard: (specifier) => !specifier.includes('\\'),
};
