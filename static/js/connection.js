// The page's one connection to its room. It keeps `state` true through lost updates, dead
// sockets and server restarts, and tells its listeners:
//
//   "entered"  (reply)     a join or watch succeeded, the first time or after a reconnect
//   "shut out" (reason, message, field)  it was refused, or the seat was taken away
//   "change"               `state` or `vote` is new
//   "payloads" (payloads)  things have just happened
//   "renamed"              `names` has changed, so old lines need wording again
//   "trouble"  (message)   the connection is down; an empty message means that it is back

import { io } from "../vendor/socket.io/socket.io.esm.min.js";
import { api, fetchApi, linkKey, OFFLINE, root } from "./api.js";
import { say, t } from "./i18n.js";
import { traitsOf } from "./screen.js";
import { recordTraffic } from "./traffic.js";

const SYNC_EVERY_MS = 9000;
const ANSWER_WITHIN_MS = 6000;
const RECONNECT_WITHIN_MS = 15000;
const RETRY_AFTER_MS = 2000;
const PASSING_ERRORS = ["unavailable", "rate_limited", "needs_approval"];

// After a restart every page comes back at once. Those outside a match can wait longer.
const FIRST_RETRY_MS = { hurried: 1000, calm: 2000 };
const LONGEST_RETRY_MS = { hurried: 4000, calm: 6000 };

function aWhile() {
  return RETRY_AFTER_MS * (0.5 + Math.random());
}

function isHurried(state) {
  if (!state || state.phase === "loading") return true;
  return state.phase === "playing" && !traitsOf(state.settings).isHomework;
}

function troubleWith(state) {
  if (!state)
    return t("Can’t reach the game. Check that you are on the host’s network. Trying again…");
  if (!isHurried(state)) return t("Connection lost. Reconnecting…");
  return t("Connection lost. Reconnecting… The match may go on without you.");
}

export class Connection {
  /** @type {any} */
  state = null;
  /** When `state` arrived, by a clock that does not care what time the device thinks it is. */
  receivedAt = 0;
  clientId = null;
  token = null;
  /** @type {{pin?: string, signed_in?: boolean}} What the last join said of who this is. */
  identity = {};
  /** This player's vote, `{kind, text, turn}`, which no update carries. */
  vote = null;
  /** Names that have changed since this page came in, by id. A removed player's is null. */
  names = new Map();

  #socket;
  #listeners = {};
  #entry = null;
  #isOpen = false;
  #inside = false;
  #attempt = 0;
  #earlyUpdates = [];

  constructor(code) {
    this.code = code;
    this.#socket = io({
      path: `${root}/socket.io`,
      query: { room: code },
      transports: ["websocket", "polling"],
      tryAllTransports: true,
      randomizationFactor: 1,
      timeout: ANSWER_WITHIN_MS,
    });
    this.#paceRetries();
    this.#socket
      .on("connect", () => this.#connected())
      .on("disconnect", (reason) => this.#dropped(reason !== "io client disconnect"))
      .on("connect_error", () => this.#failedToConnect())
      .on("update", (update) => this.#updated(update))
      .on("pulse", (pulse) => this.#pulsed(pulse))
      .on("standings", (fields) => this.#merge(fields))
      .on("unseated", ({ reason }) => this.#shutOut(reason))
      .onAny((name, data) => name !== "update" && recordTraffic("event", name, data));

    setInterval(() => this.#sync(), SYNC_EVERY_MS);
    $(document).on("visibilitychange", () => document.hidden || this.#woke());
    addEventListener("pagehide", () => {
      this.#mayBeReloading();
      // Should Back bring this page to life again, its seat may have been forgotten meanwhile.
      this.#isOpen = false;
    });
  }

  on(event, listener) {
    this.#listeners[event] = [...(this.#listeners[event] ?? []), listener];
  }

  /** Until the page has all its listeners and says so, `enter` waits. */
  open() {
    this.#isOpen = true;
    this.#knock();
  }

  /** Send `join` or `watch`, now and after every reconnect, until it is refused. */
  enter(command, fields) {
    this.#entry = { command, fields };
    this.#knock();
  }

  /** Resolves to the reply. Nothing is queued while offline, for it would be stale on arrival. */
  async send(command, fields = {}) {
    if (!this.#inside) return OFFLINE;
    const reply = await this.#ask(command, fields);
    if (reply.error === "not_in_room") this.#knock();
    if (reply.ok && this.#inside) this.#adopt(reply, fields.turn);
    return reply;
  }

  /** Send a command over HTTP, for one that may outgrow a socket message. */
  post(command, body) {
    return api(`rooms/${this.code}/${command}`, { body, token: this.token });
  }

  async leave() {
    const reply = await this.send("leave");
    if (reply.ok) this.#shutOut("left");
    return reply;
  }

  redraw() {
    if (this.state) this.#tell("change");
  }

  #tell(event, ...details) {
    for (const listener of this.#listeners[event] ?? []) listener(...details);
  }

  async #ask(command, fields) {
    const socket = this.#socket;
    const { id } = socket;
    recordTraffic("command", command, fields);
    try {
      const reply = await socket.timeout(ANSWER_WITHIN_MS).emitWithAck(command, fields);
      recordTraffic("reply", command, reply);
      return reply;
    } catch {
      // Every command gets an answer, so silence means a dead connection that still looks open.
      if (socket.connected && socket.id === id) socket.disconnect().connect();
      return OFFLINE;
    }
  }

  #connected() {
    if (this.#entry && this.#isOpen) this.#knock();
    else this.#tell("trouble", "");
  }

  #failedToConnect() {
    // A firewall may let a WebSocket hang without an error, and then polling never gets its try.
    this.#socket.io.opts.transports.reverse();
    this.#dropped(true);
  }

  #dropped(unasked) {
    this.#inside = false;
    this.#socket.sendBuffer = [];
    this.#tell("trouble", troubleWith(this.state));
    // Socket.IO gives up for good when it is the server that hung up.
    if (unasked && !this.#socket.active) setTimeout(() => this.#socket.connect(), aWhile());
  }

  #paceRetries() {
    const pace = isHurried(this.state) ? "hurried" : "calm";
    this.#socket.io.reconnectionDelay(FIRST_RETRY_MS[pace]);
    this.#socket.io.reconnectionDelayMax(LONGEST_RETRY_MS[pace]);
  }

  /** A page cannot tell a reload from a closing tab. Some browsers shut its socket first. */
  #mayBeReloading() {
    if (!this.clientId || !this.state) return;
    if (this.#socket.connected) this.#socket.emit("reloading", {});
    else fetchApi(`rooms/${this.code}/reloading`, { body: {}, token: this.token, keepalive: true });
  }

  async #knock() {
    if (!this.#entry || !this.#isOpen || !this.#socket.connected) return;
    const attempt = ++this.#attempt;
    const { command, fields } = this.#entry;
    this.#inside = false;
    this.#earlyUpdates = [];
    const reply = await this.#ask(command, {
      code: this.code,
      key: linkKey,
      page: true,
      ...fields,
    });
    if (attempt !== this.#attempt || reply === OFFLINE) return;
    if (reply.ok) this.#entered(command, reply);
    else if (PASSING_ERRORS.includes(reply.error) && !fields.pin)
      this.#knockLater(attempt, say(reply));
    else this.#shutOut(reply.error, say(reply), reply.field);
  }

  #knockLater(attempt, why) {
    this.#tell("trouble", t("{problem} Trying again…", { problem: why }));
    setTimeout(() => attempt === this.#attempt && this.#knock(), aWhile());
  }

  #entered(command, reply) {
    this.#inside = true;
    // This way of connecting works. From now on, giving up in a queue only lengthens the queue.
    this.#socket.io.timeout(RECONNECT_WITHIN_MS);
    this.clientId = reply.client_id ?? null;
    this.token = reply.token ?? this.#entry.fields.token;
    this.#entry = { command, fields: { token: this.token } };
    this.names.clear();
    this.#tell("trouble", "");
    this.#adopt(reply);
    this.#tell("entered", reply);
    for (const update of this.#earlyUpdates.splice(0)) {
      if (update.state.version > reply.state.version) this.#updated(update);
    }
    this.#sync();
  }

  #shutOut(reason, message, field) {
    this.#attempt += 1;
    this.#entry = null;
    this.#inside = false;
    this.state = null;
    this.#tell("trouble", "");
    this.#tell("shut out", reason, message, field);
  }

  /** A reply's state replaces ours even if it is older: the store may have been rolled back. */
  #adopt(reply, turn) {
    // More often an update has overtaken the reply, and asking once more settles which it was.
    if (reply.state?.version < this.state?.version) this.#sync(reply.state.version);
    if (reply.state) this.#setState(reply.state);
    if ("vote" in reply) {
      this.vote = reply.vote && { ...reply.vote, turn: turn ?? this.state.match?.turn?.id };
    }
    if (reply.state || "vote" in reply) this.#tell("change");
  }

  #setState(state) {
    this.state = state;
    this.receivedAt = performance.now();
    this.#paceRetries();
  }

  #updated(update) {
    if (!this.#inside) {
      if (this.#entry) this.#earlyUpdates.push(update);
      return;
    }
    const { state, payloads } = update;
    recordTraffic("event", "update", { message: `Version ${state.version}`, state });
    for (const payload of payloads) recordTraffic("payload", payload.type, payload);
    if (state.version >= this.state.version) {
      this.#setState(state);
      this.#tell("change");
    }
    this.#noteNames(payloads);
    this.#tell("payloads", payloads);
    // Hearing from us after a timeout is how the server tells idle players from a Wi-Fi outage.
    if (this.clientId && payloads.some(({ type }) => type === "timeout")) this.send("here");
  }

  #noteNames(payloads) {
    const changes = payloads.filter(({ type }) => type === "renamed" || type === "kicked");
    for (const { type, client_id, name } of changes) {
      this.names.set(client_id, type === "renamed" ? name : null);
    }
    if (changes.length) this.#tell("renamed");
  }

  #merge(fields) {
    if (!this.#inside) return;
    Object.assign(this.state, fields);
    this.#tell("change");
  }

  #pulsed({ progress, ...votes }) {
    if (!this.#inside) return;
    if (this.state.match) Object.assign(this.state.match, votes);
    for (const player of this.state.players) {
      player.progress = progress?.[player.client_id] ?? player.progress;
    }
    this.#tell("change");
  }

  #sync(version = this.state?.version) {
    if (this.#inside) this.send("sync", { version });
  }

  #woke() {
    if (!this.#socket.connected) this.#socket.disconnect().connect();
    // A sleeping device stops its clock too, so a running countdown needs a whole new state.
    if (this.state?.phase === "playing") this.send("state");
    else this.#sync();
  }
}
