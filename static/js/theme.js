// Runs before the first paint, so that a dark page never flashes white.
(() => {
  const KEY = "wordroom.theme";
  const system = matchMedia("(prefers-color-scheme: dark)");
  const page = document.documentElement;

  function chosen() {
    try {
      return localStorage.getItem(KEY);
    } catch {
      return null;
    }
  }

  function apply(theme = chosen() ?? (system.matches ? "dark" : "light")) {
    page.dataset.bsTheme = theme;
    document.getElementById("theme")?.setAttribute("aria-pressed", theme === "dark");
  }

  function toggle() {
    const theme = page.dataset.bsTheme === "dark" ? "light" : "dark";
    apply(theme);
    try {
      localStorage.setItem(KEY, theme);
    } catch {
      // With storage blocked, the choice lasts as long as the page.
    }
  }

  apply();
  system.addEventListener("change", () => apply());
  // Another tab, or the demo page around this frame, may change the choice.
  addEventListener("storage", (event) => event.key === KEY && apply());
  addEventListener("DOMContentLoaded", () => {
    apply();
    document.getElementById("theme").addEventListener("click", toggle);
  });
})();
