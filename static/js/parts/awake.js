// @ts-check
// Nobody touches the projector's page, so its screen would go dark in the middle of a lesson.

export function keepAwake() {
  // eslint-disable-next-line compat/compat -- only some browsers allow it, and only on a secure page
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask); // hiding a page lets its lock go
  ask();
}
