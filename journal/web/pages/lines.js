// Names and words, written for the server's exact mode, in which braces hold a name and a backslash escapes.

const braced = (name) => `{${name.replace(/[\\{}]|^#/g, "\\$&")}}`;

/** A name that is on the table. */
export const known = braced;

/** A new name or title, or nothing if none was typed. */
export const fresh = (text) => text.trim() && braced(text.trim());

/** The parts that are not empty. */
export const line = (...parts) => parts.flat().filter(Boolean).join(" ");

/** A line that ends in the story's words, if there are any. None of them is read as an option. */
export function saying(start, words = "") {
  const escaped = words
    .trim()
    .replace(/\\/g, "\\\\")
    .replace(/(^|\s)([-–—]-?[a-z])/gi, "$1\\$2");
  return escaped ? `${start}: ${escaped}` : start;
}

/** One to a line of the text, each after a slash. */
export const aspectList = (text) =>
  text
    .split("\n")
    .filter((each) => each.trim())
    .flatMap((each) => ["/", fresh(each)]);

export const holder = (name) => (name == null ? "scene" : known(name));

/** One of a side's `aspects`, for an invoke or a compel. */
export const inReach = (aspect) => `{#${aspect.id}}`;
