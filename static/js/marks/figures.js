// @ts-check
// Marks and averages, as the page's language writes numbers.

import { language, t } from "../i18n.js";

/** @param {number} mark */
export const figureOf = (mark) => mark.toLocaleString(language, { maximumFractionDigits: 1 });

/** @param {number} share */
export const percentOf = (share) => share.toLocaleString(language, { style: "percent" });

/**
 * @param {number} mark
 * @param {number} total
 */
export const outOf = (mark, total) => t("{mark} out of {total}", { mark: figureOf(mark), total });

/**
 * Among others that are out of `total`, one that is out of fewer says so.
 * @param {number} mark
 * @param {number} own
 * @param {number} total
 */
export const markIn = (mark, own, total) => (own === total ? figureOf(mark) : outOf(mark, own));
