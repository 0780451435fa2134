// @ts-check
// Choosing some of a list's units, in the markup of partials/units.html. None means the whole list.

import { drawList, fill, show } from "../dom.js";
import { listOf, t, tn } from "../i18n.js";

/** @typedef {{title: string, count: number}} Unit */

const MOST_NAMED = 3;

/** @param {string} title */
const nameOf = (title) => title || t("Other words");

/** @param {string[]} titles */
export function unitNames(titles) {
  if (titles.length > MOST_NAMED) return tn("{count} unit", "{count} units", titles.length);
  return listOf(titles.map(nameOf));
}

/**
 * @template {{unit?: string | null}} Entry
 * @param {Entry[]} entries
 * @param {string[]} titles
 */
export function inUnits(entries, titles) {
  return titles.length ? entries.filter(({ unit }) => titles.includes(unit ?? "")) : entries;
}

export class UnitPicker {
  /** @type {Unit[]} */
  #units = [];
  /** @type {string[]} in the list's order */
  chosen = [];
  #$picker;

  /**
   * @param {JQuery} $picker
   * @param {(titles: string[]) => unknown} onChange
   */
  constructor($picker, onChange) {
    this.#$picker = $picker;
    $picker.on("change", "input", (/** @type {Event} */ { target }) => {
      const [all, ...boxes] = $picker.find("input");
      const ticked = this.#units.filter((_, at) => target !== all && boxes[at].checked);
      this.draw(
        this.#units,
        ticked.map(({ title }) => title),
      );
      onChange(this.chosen);
    });
  }

  /**
   * @param {Unit[]} units
   * @param {string[]} chosen those that the list no longer has are left out
   */
  draw(units, chosen) {
    this.#units = units;
    this.chosen = units.map(({ title }) => title).filter((title) => chosen.includes(title));
    const isWhole = this.chosen.length === 0;
    const whole = t("The whole list");
    const rows = units.map(({ title, count }) => ({
      unit: nameOf(title),
      size: tn("{count} word", "{count} words", count),
      isTicked: this.chosen.includes(title),
    }));
    fill(show(this.#$picker, units.length > 1), {
      chosen: isWhole ? whole : unitNames(this.chosen),
    });
    drawList(
      this.#$picker.find(".unit-choices"),
      [{ unit: whole, size: "", isTicked: isWhole }, ...rows],
      {
        template: `${this.#$picker.attr("id")}-row`,
        draw(/** @type {JQuery} */ $row, /** @type {(typeof rows)[0]} */ { isTicked, ...texts }) {
          fill($row, texts).find("input").prop("checked", isTicked);
        },
      },
    );
  }
}
