const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[ed][+-]?\d+)?$/i;

/** A finite decimal number as people type it, with a Fortran exponent or a typeset minus; otherwise undefined. */
export function typedNumber(text: string): number | undefined {
  const plain = text.trim().replaceAll('−', '-');
  const value = NUMBER.test(plain) ? Number(plain.replace(/d/i, 'e')) : NaN;
  return Number.isFinite(value) ? value : undefined;
}
