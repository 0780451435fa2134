// Finds JavaScript that the oldest browsers in package.json lack. Biome checks everything else.

import { createRequire } from "node:module";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const interfaces = { ...mdn.api, ...mdn.javascript.builtins };
const browsers = browserslist()
  .map((entry) => entry.split(" "))
  .filter(([name]) => name in mdn.browsers);

// The plugin misses static methods such as AbortSignal.timeout, and every method of an instance.
// Types are unknown here, so those of these interfaces are found by name, if it has two words.
const INSTANCES =
  /^(Array|String|Set|Map|Promise|Document|Element|HTML(|Form|Input|Dialog)Element)$/;

function lacking({ support }) {
  const added = (name) => [support[name]].flat().find((way) => !way.prefix && !way.flags);
  const has = ([name, version]) =>
    Number.parseFloat(`${added(name)?.version_added}`.replace("≤", "")) <=
    Number.parseFloat(version);
  return browsers.findLast((browser) => !has(browser))?.join(" ");
}

const members = Object.entries(interfaces).flatMap(([object, features]) =>
  Object.entries(features)
    .filter(([, feature]) => feature.__compat)
    .map(([name, feature]) => ({
      object,
      property: name.replace(/_static$/, ""),
      lackedBy: lacking(feature.__compat),
    })),
);
const usable = new Set(members.filter((each) => !each.lackedBy).map((each) => each.property));
const restricted = members
  .filter((each) => each.lackedBy)
  .map(({ object, property, lackedBy }) => {
    const byName = INSTANCES.test(object) && /^[a-z]+[A-Z]/.test(property) && !usable.has(property);
    return {
      ...(!byName && { object }),
      property,
      message: `${lackedBy} lacks ${object}.${property}.`,
    };
  });

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-properties": ["error", ...restricted],
      "no-restricted-syntax": ["error", "StaticBlock"], // of 2022, but new in Safari 16.4
    },
  },
];
