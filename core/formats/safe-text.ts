const encoder = new TextEncoder();
const MAX_NAME_BYTES = 180;

function percentEncode(text: string): string {
  return Array.from(encoder.encode(text), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join('');
}

/** FNV-1a, to tell apart long names that begin alike. */
function fingerprint(text: string): string {
  const hash = encoder.encode(text).reduce((state, byte) => Math.imul(state ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** A user's text as a file name on any system. What cannot stand there is percent-encoded, so names stay distinct. */
export function safeFileName(text: string): string {
  const name = text
    .replace(/[^\p{L}\p{N}_+.-]/gu, percentEncode)
    .replace(/^[.-]|\.$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))./gi, percentEncode);
  if (encoder.encode(name).length <= MAX_NAME_BYTES) return name;
  return `${[...name].slice(0, MAX_NAME_BYTES / 5).join('')}~${fingerprint(text)}`;
}

/** The text of which `safeFileName` made this name. Any other name stands for itself. */
export function textOfFileName(name: string): string {
  return name.replace(/(?:%[0-9A-F]{2})+/g, (codes) =>
    new TextDecoder().decode(Uint8Array.from(codes.slice(1).split('%'), (code) => parseInt(code, 16))),
  );
}

/** A user's text as one CSV cell, which a spreadsheet will not take for a formula. */
export function csvCell(text: string): string {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** A file's name, with a number before its extension if it is taken. */
export function freeFileName(name: string, taken: { has(name: string): boolean }): string {
  let free = name;
  for (let copy = 2; taken.has(free); copy++) free = name.replace(/(\.[^.]*)?$/, `-${copy}$1`);
  return free;
}

/** A user's words as one file name that every system accepts. */
export function plainFileName(words: string): string {
  const name = words.replace(/[\p{Cc}/\\:*?"<>|]+/gu, '_').replace(/^[. ]+|[. ]+$/g, '');
  const short = name.length > 80 ? name.slice(0, 60) + name.slice(-20) : name;
  return short.toWellFormed().replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_') || 'untitled';
}
