// Numbers and bytes, for people and for JSON.

const PLAIN = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number | string} [value] */
export const number = (value = 0) => PLAIN.format(Number(value));

/**
 * @param {number | undefined} amount
 * @param {string} noun
 */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {number} micros */
export function duration(micros) {
  if (micros < 1e3) return `${ROUGH.format(micros)} µs`;
  return micros < 1e6 ? `${ROUGH.format(micros / 1e3)} ms` : `${ROUGH.format(micros / 1e6)} s`;
}

/** @param {number | string} [amount] */
export function bytes(amount = 0) {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, Number(amount))) / 10));
  return `${ROUGH.format(Number(amount) / 1024 ** power)} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

/** @param {string} [text] */
export function fromBase64(text = "") {
  const binary = atob(text);
  const decoded = new Uint8Array(binary.length);
  for (let i = 0; i < decoded.length; i++) decoded[i] = binary.charCodeAt(i);
  return decoded;
}

/** @param {Uint8Array} data */
export const toBase64 = (data) => btoa(Array.from(data, (b) => String.fromCharCode(b)).join(""));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
