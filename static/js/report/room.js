// Fills the head of the host's results. All the rest of the report loads only when it is wanted.

export function reportLead(room) {
  const $holder = $("[data-report-lead]");
  let drawnFor = null;

  return async ({ isHost, state }) => {
    const isWanted = isHost && state.phase === "results" && state.report;
    const results = isWanted ? JSON.stringify([state.results, state.report]) : null;
    if (results === drawnFor) return;
    drawnFor = results;
    if (!isWanted) return $holder.empty();
    const lead = await import("./lead.js").catch(() => null);
    // After a failure, the next update tries again.
    if (!(await lead?.drawLead($holder, room))) drawnFor = null;
  };
}
