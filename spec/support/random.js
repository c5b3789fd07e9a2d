/** A seeded source of numbers from `low` up to `high`, the same on every engine. */
export function seeded(seed) {
  let state = seed | 0;
  return (low = 0, high = 1) => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return low + (((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * (high - low);
  };
}

export const whole = (random, low, high) => Math.floor(random(low, high + 1));

export const pick = (random, choices) => choices[whole(random, 0, choices.length - 1)];
