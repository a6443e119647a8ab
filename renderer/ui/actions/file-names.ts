export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** A user's words as one file name that every system accepts. */
export function plainFileName(words: string): string {
  const name = words.replace(/[\p{Cc}/\\:*?"<>|]+/gu, '_').replace(/^[. ]+|[. ]+$/g, '');
  const short = name.length > 80 ? name.slice(0, 60) + name.slice(-20) : name;
  return short.toWellFormed().replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_') || 'untitled';
}
