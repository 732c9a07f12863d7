// Starts the list or the plan, by the address.

import { $, STATUS, api, element, notice } from "./common.js";
import { start } from "./plan.js";

const POLL_MS = 1500;
const token = location.pathname.split("/")[2];

// The key comes in the address's fragment, which no server sees. It stays with this origin.
function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) {
    localStorage.setItem("key", key);
    history.replaceState(null, "", location.pathname);
  }
}

async function showList() {
  const rows = (await api("")).map((one) => {
    const about = [one.origin, `revision ${one.number}`, new Date(one.created * 1000).toLocaleString()];
    return element(
      "li",
      {},
      element("a", { href: `/viewer/${one.token}` }, one.title),
      element("small", {}, about.filter(Boolean).join(" · ")),
      element("span", { className: `status ${one.status}` }, STATUS[one.status]),
    );
  });
  const list = element("ul", {}, ...(rows.length ? rows : [element("li", {}, "No plans yet.")]));
  const shown = $("plans").querySelector("ul");
  if (!shown.isEqualNode(list)) shown.replaceWith(list);
  $("plans").hidden = false;
}

function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
}

$("theme").onclick = () => {
  const current = localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  localStorage.setItem("theme", current === "dark" ? "light" : "dark");
  applyTheme();
};
applyTheme();
takeKey();
addEventListener("hashchange", () => (takeKey(), location.reload()));

const refresh = token ? start(token) : showList;
const poll = () =>
  refresh()
    .catch((error) => notice(error.message))
    .then(() => setTimeout(poll, POLL_MS));
poll();
