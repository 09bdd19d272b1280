export * from './basics';
export * from './code';
export * from './shares';
export * from './subject';
