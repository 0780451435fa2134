// What the checked scripts may use without importing it.

/** jQuery, which every page loads before its modules. */
declare const $: any;
type JQuery = any;

type Connection = import("../static/js/connection.js").Connection;
/** The room as one page sees it. */
type View = ReturnType<typeof import("../static/js/view.js").viewOf>;
