// Finds CSS that the oldest browsers in package.json lack.
// (package.json lists tslib because this plugin needs it and does not say so.)

// A browser that lacks one of these ignores it, and the page is no worse to use.
const HARMLESS = [
  "at-rules.media.forced-colors",
  "at-rules.page",
  "at-rules.page.size",
  ...["", ".syntax", ".inherits", ".initial-value"].map((part) => `at-rules.property${part}`),
  "properties.align-content.flex_context.start_end", // reported for grids too, which have it
  "properties.forced-color-adjust",
  "properties.resize",
  "properties.text-wrap",
  // Each of these is written twice, for different browsers.
  "properties.print-color-adjust",
  "properties.user-select",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-inner-spin-button",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: HARMLESS, partialImplementation: true } }],
    // The plugin misses these.
    "function-disallowed-list": ["light-dark"],
    "max-nesting-depth": [
      0,
      { ignore: ["blockless-at-rules"], ignoreAtRules: ["media", "supports"] },
    ],
    "unit-disallowed-list": ["/^cq/", "lh", "rlh"],
  },
};
