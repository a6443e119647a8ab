export type Complex = readonly [real: number, imaginary: number];

export function plus([a, b]: Complex, [c, d]: Complex): Complex {
  return [a + c, b + d];
}

export function minus([a, b]: Complex, [c, d]: Complex): Complex {
  return [a - c, b - d];
}

export function conjugate([a, b]: Complex): Complex {
  return [a, -b];
}

export function times([a, b]: Complex, [c, d]: Complex): Complex {
  return [a * c - b * d, a * d + b * c];
}

export function over(top: Complex, [c, d]: Complex): Complex {
  return times(top, [c / (c * c + d * d), -d / (c * c + d * d)]);
}

export function phasor(angle: number): Complex {
  return [Math.cos(angle), Math.sin(angle)];
}
