// @ts-check
// Creating a room from a page.

import { api } from "./api.js";

/**
 * A room counts its days where this browser is, unless the server does not know that zone.
 * @param {{settings?: object, [field: string]: unknown}} body
 */
export async function createRoom(body) {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const reply = await api("rooms", {
    body: { ...body, settings: { ...body.settings, time_zone } },
  });
  return reply.field === "time_zone" ? api("rooms", { body }) : reply;
}
