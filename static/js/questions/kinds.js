// @ts-check
// What each kind of question adds to the board that games/question.js draws.

import * as choose from "./choose.js";
import * as cover from "./cover.js";
import * as gap from "./gap.js";
import * as listen from "./listen.js";
import * as stake from "./stake.js";
import * as study from "./study.js";
import * as type from "./type.js";

/**
 * @typedef {(command: string, fields?: object) => Promise<boolean>} Play
 * @typedef {object} Kind
 * @property {(question: any) => string} instruction
 * @property {(question: any) => boolean} [isTyped] whether the answer box is open
 * @property {boolean} [hidesWord] though it may have been sent
 * @property {($own: JQuery, play: Play) => void} [bind] set up its own template, once
 * @property {($own: JQuery, view: View, isNew: boolean) => void} [draw]
 */

/** @type {Record<string, Kind>} */
export const KINDS = { choose, cover, gap, listen, stake, study, type };

/** @param {{question: {kind: string}}} match */
export const kindOf = (match) => KINDS[match.question.kind];
