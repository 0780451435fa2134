// @ts-check
// A list's menu: which of its units to take, and all that can be done with them.

import { accepted, fill } from "../dom.js";
import { UnitPicker } from "../parts/unit-picker.js";
import { getList } from "./lists.js";
import { onPress } from "./parts.js";

/**
 * @typedef {{id: string, title: string, unit_count: number, units?: string[]}} List
 * @param {Record<string, (list: List) => unknown>} actions by their buttons' `data-action`
 * @returns {(list: List) => Promise<void>} opens the menu
 */
export function listMenu(actions) {
  const $menu = $("#list-menu");
  /** @type {Map<string, string[]>} by list: after Print, Test is likely for the same unit */
  const lastChosen = new Map();
  /** @type {List} */
  let shown;
  const picker = new UnitPicker($("#menu-units"), (titles) => lastChosen.set(shown.id, titles));

  onPress($menu, "[data-action]", (/** @type {JQuery} */ $button) => {
    $menu[0].close();
    return actions[$button.attr("data-action")]({ ...shown, units: picker.chosen });
  });

  return async (list) => {
    const whole = list.unit_count > 1 ? await getList(list.id) : { ok: true, units: [] };
    if (!accepted(whole)) return;
    shown = list;
    picker.draw(whole.units, lastChosen.get(list.id) ?? []);
    fill($menu, { title: list.title })[0].showModal();
  };
}
