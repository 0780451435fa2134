// A feed of everything that a page sends and receives, for the payload panel.

const listeners = [];

// The panel may be on a projector, so it shows no secret and none of the host's words.
const SECRETS = ["token", "request_id", "key", "desk", "password", "pin", "pins", "share", "list"];

function withoutSecrets(key, value) {
  // A phrase's `key` is only its English wording.
  if (value && SECRETS.includes(key) && !("args" in this)) return "(hidden)";
  return ["words", "students"].includes(key) && Array.isArray(value)
    ? `(${value.length} hidden)`
    : value;
}

export function onTraffic(listener) {
  listeners.push(listener);
}

/** `kind` is "command", "reply", "payload" or "event". */
export function recordTraffic(kind, name, data) {
  const entry = {
    kind,
    name,
    source: window.name,
    gist: kind === "command" ? JSON.stringify(data, withoutSecrets) : (data.message ?? ""),
    refused: data.ok === false,
    json: JSON.stringify(data, withoutSecrets, 2),
  };
  for (const listener of listeners) listener(entry);
}
