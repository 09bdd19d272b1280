import { taxFor } from '../billing/tax';
import { legacyDiscount } from './legacy-discount';

export interface Line {
  readonly price: number;
  readonly quantity: number;
}

export class Cart {
  private readonly lines: Line[] = [];

  addLine(line: Line): void {
    this.lines.push(line);
  }

  netTotal(): number {
    return this.lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
  }

  grossTotal(): number {
    const net = this.netTotal() - legacyDiscount(this.netTotal());
    return net + taxFor(net);
  }
}
