import fc from "fast-check";
import { expect, test } from "vitest";
import { unescapeInPlace } from "./json-unescape.js";

const unit = fc.oneof(fc.nat(0x900), fc.integer({ min: 0xd7fe, max: 0xe001 }), fc.nat(0xffff));
const hex = unit.map((value) => value.toString(16).padStart(4, "0"));
const piece = fc.oneof(
  hex.map((digits) => `\\u${digits}`),
  hex.map((digits) => `\\u${digits.toUpperCase()}`),
  fc.constantFrom(...[...'"\\/bfnrt'].map((letter) => `\\${letter}`), "u", "d800", "é", "😀"),
);

test("gives the bytes of what JSON.parse reads", () => {
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const json = `"${pieces.join("")}"`;
      const bytes = Buffer.from(json);
      expect(bytes.subarray(1, unescapeInPlace(bytes, 1, bytes.length - 1))).toEqual(Buffer.from(JSON.parse(json)));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
