// Names and words, written so that a line reads them as they are.

// A control character. Beside a word it keeps that from being an option, a quote or a colon, and is not stored.
const SHIELD = "\u0010";

// --secret is never shielded: whoever types it means it, and taking it for a word would tell the secret.
const isOption = (word) => /^[-–—]{1,2}[a-z]/i.test(word) && !/^(--|[–—])secret\b/i.test(word);

/** A name that is on the table. Names are compared without regard to the width of their quotes. */
export const known = (name) => `"${name.replace(/["“”]/g, "＂")}"`;

/** A new name or title. */
export const fresh = (text) =>
  text
    .trim()
    .replace(/\S+/g, (word) => (isOption(word) || /^["“”„]|^\/$|:$/.test(word) ? SHIELD + word + SHIELD : word));

/** The parts that are not empty. */
export const line = (...parts) => parts.flat().filter(Boolean).join(" ");

/** A line that ends in the story's words, if there are any. */
export function saying(start, words = "") {
  const shielded = words.trim().replace(/\S+/g, (word) => (isOption(word) ? SHIELD + word : word));
  return shielded ? `${start}: ${shielded}` : start;
}

/** One to a line of the text, each after a slash. */
export const aspectList = (text) =>
  text
    .split("\n")
    .filter((each) => each.trim())
    .flatMap((each) => ["/", fresh(each)]);

export const holder = (name) => (name == null ? "scene" : known(name));

/** One of a side's `aspects`, for an invoke or a compel. */
export const inReach = (aspect) => line(aspect.shadowed && holder(aspect.owner), known(aspect.name));
