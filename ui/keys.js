/**
 * Return a key's name in small letters, as a Latin keyboard has it. Russian and Greek keyboards have
 * other letters in the same places, and a French one has other signs in the row of digits.
 * @param {KeyboardEvent} event
 */
export function latinKey({ key, code }) {
  const isByPlace =
    /^[\p{Script=Cyrillic}\p{Script=Greek}]$/u.test(key) ||
    (/^Digit/.test(code) && !/\d/.test(key));
  return (isByPlace ? code.replace(/^(Key|Digit)/, "") : key).toLowerCase();
}
