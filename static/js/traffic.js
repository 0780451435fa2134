// A feed of everything that a page sends and receives, for the payload panel.

const listeners = [];

// The panel may be on a projector, so it shows no token and none of the host's words.
function withoutSecrets(key, value) {
  if (key === "token" || key === "request_id") return "(hidden)";
  return key === "words" && Array.isArray(value) ? `(${value.length} hidden)` : value;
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
    gist: data.message ?? (kind === "command" ? JSON.stringify(data, withoutSecrets) : ""),
    refused: data.ok === false,
    json: JSON.stringify(data, withoutSecrets, 2),
  };
  for (const listener of listeners) listener(entry);
}
