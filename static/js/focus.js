// Keeps the keyboard's place while updates hide, show and reorder what is on the page.

/** Where the focus was before it had to make way, to return there when that is back. */
let displaced = null;

function usable(element) {
  return Boolean(element?.isConnected) && !element.disabled && $(element).is(":visible");
}

function landing() {
  const $places = $(".interlude .btn-primary:visible, [data-focus]:visible");
  // A break's button comes after the heading, and is the better place when it is there.
  return $places.get(-1);
}

/** Run `change`, and then move the focus only if it has nowhere left to be. */
export function keepingFocus(change) {
  const before = document.activeElement;
  change();
  // Never pull the focus out of another window, such as the other half of the demo.
  if (!document.hasFocus() || before === document.body) return;
  let target = before;
  if (!usable(before)) {
    target = usable(displaced) ? displaced : landing();
    displaced = target === displaced ? null : before;
  } else if (before.matches("[data-focus]") && usable(displaced)) {
    [target, displaced] = [displaced, null];
  }
  if (target !== document.activeElement) target?.focus({ preventScroll: true });
}

/** A new screen starts from its heading, unless the person is busy with something that stays. */
export function focusNewScreen() {
  displaced = null;
  const busy = usable(document.activeElement) && document.activeElement !== document.body;
  if (!busy && document.hasFocus()) landing()?.focus({ preventScroll: true });
}
