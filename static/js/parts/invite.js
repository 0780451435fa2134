// The code, the short address and the QR code, for whichever of the server's addresses is chosen.

import { copyText, toast } from "../dom.js";

export function invite() {
  const $address = $("#address");

  function draw() {
    // The server also answers at /CODE, which is less to type than /r/CODE.
    const link = $address.val().replace("http://", "");
    const short = link.replace(/\/r\/(\w+)$/, "/$1");
    $(".short-address").text(short);
    const index = $address.prop("selectedIndex");
    $("#qr").attr("src", (_, src) => src.replace(/\d+$/, index));
  }

  $address.on("change", draw);
  $("#copy-link").on("click", async () => {
    const link = $address.val();
    toast((await copyText(link)) ? `Copied ${link}` : `The link is ${link}`, "good");
  });
  draw();
}
