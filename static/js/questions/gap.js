// @ts-check

import { t } from "../i18n.js";

export const instruction = () => t("Type the missing word.");
export const isTyped = () => true;
