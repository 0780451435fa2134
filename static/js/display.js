// Each device's own choices of display. It runs before the first paint, so that a dark page never
// flashes white.
(() => {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const page = document.documentElement;
  // By the id of its button: where each is stored, the attribute that shows it, and its two values.
  const CHOICES = {
    theme: { key: "wordroom.theme", attribute: "data-bs-theme", on: "dark", off: "light" },
    "large-text": { key: "wordroom.text", attribute: "data-text-size", on: "large", off: "usual" },
  };

  function stored(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  function apply(id, value) {
    page.setAttribute(CHOICES[id].attribute, value);
    document.getElementById(id)?.setAttribute("aria-pressed", value === CHOICES[id].on);
  }

  function applyAll() {
    for (const [id, { key, on, off }] of Object.entries(CHOICES)) {
      apply(id, stored(key) ?? (id === "theme" && system.matches ? on : off));
    }
  }

  function toggle(id) {
    const { key, attribute, on, off } = CHOICES[id];
    const value = page.getAttribute(attribute) === on ? off : on;
    apply(id, value);
    try {
      localStorage.setItem(key, value);
    } catch {
      // With storage blocked, the choice lasts as long as the page.
    }
  }

  applyAll();
  system.addEventListener("change", applyAll);
  // Another tab, or the demo page around this frame, may change a choice.
  addEventListener("storage", applyAll);
  addEventListener("DOMContentLoaded", () => {
    applyAll();
    for (const id of Object.keys(CHOICES)) {
      document.getElementById(id).addEventListener("click", () => toggle(id));
    }
  });
})();
