/** Letters of other alphabets as a browser shows them. Other escapes matter to a rule, so they stay. */
export const withLetters = (url: string) =>
  url.replace(/(%[89a-f][\da-f])+/gi, (escapes) => {
    const text = new TextDecoder().decode(
      Uint8Array.from(escapes.split('%').slice(1), (hex) => Number.parseInt(hex, 16)),
    );
    return /^[\p{L}\p{M}\p{N}]+$/u.test(text) ? text : escapes;
  });
