// The code, the short address and the QR code, for whichever of the server's addresses is chosen.

import { toast } from "../dom.js";

/** Over plain HTTP, as on a school's network, browsers offer only the old way to copy. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const $box = $("<textarea>", { class: "visually-hidden" }).val(text).appendTo("main");
    $box[0].select();
    const copied = document.execCommand("copy");
    $box.remove();
    focused.focus();
    return copied;
  }
}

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
    toast((await copy(link)) ? `Copied ${link}` : `The link is ${link}`, "good");
  });
  draw();
}
