import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const blocks = readFileSync("src/style/theme.css", "utf8").split("}");
const [fixed, dark, light] = blocks.map((block) =>
  Object.fromEntries([...block.matchAll(/--([\w-]+): #(\w{6});/g)].map(([, name, colour]) => [name, colour])),
);

/** The contrast ratio of WCAG 2. */
function contrast(...colours: string[]): number {
  const [a, b] = colours.map((colour) => {
    const [red, green, blue] = [...Buffer.from(colour, "hex")].map((byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(a / b, b / a);
}

for (const [name, theme] of Object.entries({ dark, light })) {
  test(`the ${name} theme meets WCAG AA`, () => {
    const colours = { ...fixed, ...theme };
    const atLeast = (ratio: number, inks: string[], grounds: string[]) => {
      for (const [ink, ground] of inks.flatMap((ink) => grounds.map((ground) => [ink, ground]))) {
        assert.ok(contrast(colours[ink], colours[ground]) >= ratio, `${ink} on ${ground}`);
      }
    };
    atLeast(4.5, ["text", "muted", "accent", "gold", "lily", "sky", "alarm"], ["pond", "card", "raised", "alert"]);
    atLeast(4.5, ["ink"], ["koi"]);
    atLeast(3, ["edge"], ["pond", "card"]);
  });
}
