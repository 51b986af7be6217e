// SHA-256 (FIPS 180-4). Browsers withhold crypto.subtle on plain http://, which is how a LAN is reached.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
/** @param {number} word @param {number} by */
const rotated = (word, by) => (word >>> by) | (word << (32 - by));
const ROUND_KEYS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const message = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  message.setUint32(padded.length - 4, bytes.length * 8);

  let state = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
  const words = new Int32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    let working = state;
    for (let t = 0; t < 64; t++) {
      const [far, near] = [words[t - 15], words[t - 2]];
      words[t] =
        t < 16
          ? message.getInt32(block + 4 * t)
          : words[t - 16] +
            words[t - 7] +
            (rotated(far, 7) ^ rotated(far, 18) ^ (far >>> 3)) +
            (rotated(near, 17) ^ rotated(near, 19) ^ (near >>> 10));
      const [a, b, c, d, e, f, g, last] = working;
      const first = last + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_KEYS[t] + words[t];
      const second = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      working = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    state = state.map((word, index) => (word + working[index]) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
