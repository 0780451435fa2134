// The least of a browser that the pages' modules need in order to be imported: an English page
// with nothing on it. What draws is tested in tests/browser.

const nothing = new Proxy(() => nothing, {
  get: (_, name) => (name === Symbol.iterator ? [][name].bind([]) : nothing),
});

Object.assign(globalThis, {
  window: globalThis,
  parent: globalThis,
  name: "",
  localStorage: {},
  sessionStorage: {},
  addEventListener() {},
  $: nothing,
  document: {
    dir: "ltr",
    documentElement: { lang: "en", dataset: { root: "" } },
    addEventListener() {},
    querySelector: () => ({ dataset: {} }),
  },
});
