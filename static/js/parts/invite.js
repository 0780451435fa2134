// The code, the short address and the QR code, for whichever of the server's addresses is chosen.

import { copyText, toast } from "../dom.js";
import { t } from "../i18n.js";

export function joinLink() {
  return $("#address").val();
}

export function invite() {
  const $address = $("#address");

  function draw() {
    const { protocol, host, pathname } = new URL(joinLink());
    // The server also answers at /CODE, which is less to type than /r/CODE.
    const short = host + pathname.replace(/\/r\/(\w+)$/, "/$1");
    $(".short-address").text(protocol === "http:" ? short : `${protocol}//${short}`);
    const index = $address.prop("selectedIndex");
    $("#qr").attr("src", (_, src) => src.replace(/address=\d+/, `address=${index}`));
  }

  $address.on("change", draw);
  $("[data-copy-link]").on("click", async () => {
    const link = joinLink();
    const copied = await copyText(link);
    toast(copied ? t("Copied {link}", { link }) : t("The link is {link}", { link }), "good");
  });
  draw();
}
