// Checks the page's styles against MDN's tables, for the oldest browsers that js/old_browser.js lets in:
// node scripts/browser_support.mjs [FOLDER of styles]

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { generate, parse, walk } from "css-tree";

const { css } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: 15.5, chrome_android: 105, firefox: 121 };
/** Features that a browser may lack without the player losing anything they need. */
const OPTIONAL = [
  /^(::)?-(webkit|moz)-/,
  /^(accent-color|cursor|resize|forced-color-adjust|forced-colors|@page|container-type|@container)\b/,
  // Safari 15 has `outline`, but draws it with square corners.
  /^outline$/,
  // Old Safari lacks these values only in flex boxes.
  /^(align|place)-(content|self): (start|end)$/,
];
const UNITS = {
  cq: "container_query_length_units",
  dv: "viewport_percentage_units_dynamic",
  sv: "viewport_percentage_units_small",
  lv: "viewport_percentage_units_large",
};
const FALLBACKS = "late/older.css";

const folder = process.argv[2] ?? fileURLToPath(new URL("../src/cinquillo/page/css", import.meta.url));
const sheet = (name) =>
  parse(readFileSync(join(folder, name), "utf8"), { positions: true, parseCustomProperty: true });
const selectors = (rule) => rule.prelude.children.toArray().map((selector) => generate(selector));

function lacking(feature, prefix) {
  const has = ([browser, version]) =>
    [feature.__compat.support[browser]]
      .flat()
      .some(
        (way) =>
          [undefined, prefix].includes(way.prefix) &&
          !way.flags &&
          !way.partial_implementation &&
          !way.alternative_name &&
          Number.parseFloat(`${way.version_added}`.replace("≤", "")) <= version,
      );
  return feature?.__compat ? Object.entries(OLDEST).filter((oldest) => !has(oldest)) : [];
}

/** Finds MDN's entry for a CSS function. Some are filed under their type, as color-mix is under color. */
const functionNamed = (name) =>
  css.types[name] ?? Object.values(css.types).find((type) => type[name])?.[name];

/** Returns the name of the feature that a node uses, and MDN's entry for that feature. */
function featureOf(node, declaration) {
  const { type, name, property, unit } = node;
  if (type === "Declaration") return [property, css.properties[property]];
  if (type === "Identifier" && declaration)
    return [`${declaration.property}: ${name}`, css.properties[declaration.property]?.[name]];
  if (type === "Function") return [`${name}()`, functionNamed(name)];
  if (type === "Dimension") return [unit, css.types.length[UNITS[unit.slice(0, 2)] ?? unit]];
  if (type === "PseudoClassSelector") return [`:${name}`, css.selectors[name]];
  if (type === "PseudoElementSelector") return [`::${name}`, css.selectors[name]];
  if (type === "NestingSelector") return ["&", css.selectors.nesting];
  if (type === "Atrule") return [`@${name}`, css["at-rules"][name]];
  if (type === "Feature") return [name, css["at-rules"].media[name]];
  if (type === "FeatureRange") return ["a range in a query", css["at-rules"].media.range_syntax];
  return [];
}

const resized = new Set();
walk(sheet(FALLBACKS), {
  visit: "Rule",
  enter: (rule) => selectors(rule).forEach((each) => resized.add(each)),
});

for (const file of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".css"))) {
  walk(sheet(file), function (node) {
    if (this.atrulePrelude && this.atrule.name === "supports") return;
    // A browser that applies a container query has container units too.
    if (this.atrule?.name === "container") return;
    const [name, feature] = featureOf(node, this.declaration);
    if (!feature || OPTIONAL.some((pattern) => pattern.test(name))) return;
    const { property } = this.declaration ?? node;
    const prefixed =
      property && this.block.children.some((other) => other.property === `-webkit-${property}`);
    if (prefixed && node.type === "Identifier") return; // MDN lists no prefixes for values.
    const without = lacking(feature, prefixed ? "-webkit-" : undefined).map((oldest) => oldest.join(" "));
    if (without.length === 0) return;
    if (node.type === "Dimension" && this.rule && selectors(this.rule).every((each) => resized.has(each)))
      return;
    console.error(`${file}:${node.loc.start.line}: ${name} is not in ${without.join(", ")}`);
    process.exitCode = 1;
  });
}
if (process.exitCode)
  console.error(`Use something older, add a -webkit- twin, or give the selector a size in ${FALLBACKS}.`);
