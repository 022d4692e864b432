// Holds every file that the screen loads to Chromium 76, which is what a television from 2021 runs.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ESLint } from "eslint";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import stylelint from "stylelint";

const PAGES = "journal/web/pages";
const BROWSERS = ["chrome 76"];
// The plugins do not know these.
const NEWER_METHODS = ["replaceChildren", "getAnimations", "checkVisibility", "randomUUID"];
const NEWER_PROPERTIES = [/^(inset|aspect-ratio|accent-color|translate|rotate|scale)/, /-(inline|block)$/];

function withImports(file, found = new Set()) {
  if (found.has(file)) return found;
  found.add(file);
  for (const [, name] of readFileSync(file, "utf8").matchAll(/(?:from|import) "([^"]+)";/g)) {
    withImports(join(dirname(file), name), found);
  }
  return found;
}

const eslint = new ESLint({
  overrideConfigFile: true,
  overrideConfig: [
    es.configs["flat/restrict-to-es2019"],
    compat.configs["flat/recommended"],
    {
      languageOptions: { ecmaVersion: 2019 },
      settings: { browsers: BROWSERS, "es-x": { aggressive: true } },
      rules: {
        "no-restricted-properties": ["error", ...NEWER_METHODS.map((property) => ({ property }))],
        // Without types, these would take every array's `map` for an iterator's.
        ...Object.fromEntries(
          Object.keys(es.rules).flatMap((name) =>
            name.startsWith("no-iterator-proto") ? [[`es-x/${name}`, "off"]] : [],
          ),
        ),
      },
    },
    { files: ["**/too-old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  ],
});
const scripts = await eslint.lintFiles([...withImports(`${PAGES}/layouts/screen.js`), `${PAGES}/core/too-old.js`]);
const styles = await stylelint.lint({
  files: [...withImports(`${PAGES}/layouts/screen.css`)],
  formatter: "string",
  config: {
    plugins: ["stylelint-no-unsupported-browser-features"],
    rules: {
      // It takes `minmax` for `max`, so the functions are listed below.
      "plugin/no-unsupported-browser-features": [
        true,
        { browsers: BROWSERS, ignorePartialSupport: true, ignore: ["css-math-functions"] },
      ],
      "property-disallowed-list": NEWER_PROPERTIES,
      "selector-pseudo-class-disallowed-list": ["is", "where", "has", "focus-visible"],
      "function-disallowed-list": ["min", "max", "clamp", "color-mix"],
    },
  },
});

console.log((await eslint.loadFormatter()).format(scripts) + styles.report);
process.exitCode = styles.errored || scripts.some((each) => each.messages.length > 0) ? 1 : 0;
