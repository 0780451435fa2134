import { codeForm } from "../parts/code-form.js";
import { payloadPanel } from "../parts/payload-panel.js";

payloadPanel();
codeForm();
$("html").addClass("is-live");
