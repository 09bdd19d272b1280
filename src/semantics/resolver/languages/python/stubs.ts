/** Lines of a library class: methods that take any arguments and give one type. */
export function giving(type: string, names: string): string {
  return names.replace(/(\w+)\s*/g, `    def $1(self) -> ${type}: ...\n`);
}

/** A line of a library class: members of unknown type. */
export function having(names: string): string {
  return `    ${names.trim().split(/\s+/).join(', ')}, __ = Any`;
}
