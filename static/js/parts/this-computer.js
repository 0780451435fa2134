// "This is a shared computer" and "Forget me here", on the home page and among the host's controls.

import { root } from "../api.js";
import { deskKey, forgetDesk, useDesk } from "../desk/key.js";
import { accepted, confirmed, show } from "../dom.js";
import { t } from "../i18n.js";
import { forgetHost, isSharedComputer, knowsAHost, setSharedComputer } from "../seats.js";

export function thisComputer(changed) {
  const $shared = $("#shared-computer");

  function draw() {
    $shared.prop("checked", isSharedComputer());
    show($("#shared-hint"), isSharedComputer());
    show($("#forget-me"), knowsAHost() || $("html").hasClass("is-instructor"));
  }

  $shared.on("change", () => {
    setSharedComputer($shared.prop("checked"));
    if (deskKey()) useDesk(deskKey(), $shared.prop("checked") ? { is_own: false } : {});
    changed();
    draw();
  });
  $("#forget-me").on("click", async () => {
    const warning = t(
      "This browser forgets your rooms and your desk. They stay on the server, but you will need a link or another device to open them again.",
    );
    if (!(await confirmed(warning, t("Forget me")))) return;
    if (!accepted(await forgetDesk())) return;
    forgetHost();
    location.replace(`${root}/`);
  });
  draw();
}
