// What the list and the plan share. Only the server's styled text is ever set as HTML.

export const STATUS = {
  pending: "Waiting for review",
  approved: "Approved",
  building_consensus: "Changes requested",
  replaced: "Replaced",
  expired: "Expired",
};
const OFFLINE = "The server is not answering. Start it again with `hookc serve`.";
const SLOW_MS = 1000;
const GIVE_UP_MS = 15000;

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function notice(...content) {
  $("notice").replaceChildren(...content);
  $("notice").hidden = !content.length;
}

export async function api(path, body) {
  const headers = { "X-Hookc-Key": localStorage.getItem("key") ?? "", "Content-Type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers };
  let response, answer;
  const slow = setTimeout(() => ($("waiting").hidden = $("notice").textContent === OFFLINE), SLOW_MS);
  try {
    response = await fetch(`/api/review${path}`, { ...options, signal: AbortSignal.timeout(GIVE_UP_MS) });
    answer = await response.json();
  } catch {
    throw new Error(OFFLINE);
  } finally {
    clearTimeout(slow);
    $("waiting").hidden = true;
  }
  if ($("notice").textContent === OFFLINE) notice();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// One thing that the reviewer asked for happens at a time, so a double press acts once.
let busy = false;
export const isBusy = () => busy;
export const acting = (work) => async (event) => {
  if (busy || event?.detail > 1 || event?.repeat) return;
  busy = true;
  try {
    await work(event);
  } catch (error) {
    notice(error.message);
  } finally {
    busy = false;
  }
};
