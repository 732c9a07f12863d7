// The review page. Only the server's rendered Markdown is set as HTML; all else is set as text.

const STATUS = {
  pending: "Waiting for review",
  approved: "Approved",
  building_consensus: "Changes requested",
  replaced: "Replaced",
};
const POLL_MS = 1500;

const $ = (id) => document.getElementById(id);
const token = location.pathname.split("/")[2];
let plan = null;
let view = "plan";
let composer = null; // the comment being written: { box, text, first, last }

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// The key comes in the address's fragment, which no server sees. It stays with this origin.
function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) {
    localStorage.setItem("key", key);
    history.replaceState(null, "", location.pathname);
  }
}

async function api(path, body) {
  const headers = { "X-Hookc-Key": localStorage.getItem("key") ?? "" };
  const post = body && {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/review${path}`, post || { headers }).catch(() => {
    throw new Error("The server is not answering. Start it again with `hookc serve`.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function notice(...content) {
  $("notice").replaceChildren(...content);
  $("notice").hidden = !content.length;
}

const reporting = (work) => (event) => work(event).catch((error) => notice(error.message));
const change = (action, body) => api(`/${token}/${action}`, { version_id: plan.version_id, ...body });
const isOpen = () => plan.is_reviewer && plan.status === "pending" && plan.number === plan.revisions;
const blocks = () => [...$("plan").querySelectorAll("[data-first]")];
const linesOf = (block) => [Number(block.dataset.first), Number(block.dataset.last)];
const place = (first, last) => (first === last ? `Line ${first}` : `Lines ${first}–${last}`);

async function showList() {
  const rows = (await api("")).map((one) =>
    element(
      "li",
      {},
      element("a", { href: `/viewer/${one.token}` }, one.title),
      element("small", {}, `revision ${one.number}, ${new Date(one.created * 1000).toLocaleString()}`),
      element("span", { className: `status ${one.status}` }, STATUS[one.status]),
    ),
  );
  const list = element("ul", {}, ...(rows.length ? rows : [element("li", {}, "No plans yet.")]));
  const shown = $("plans").querySelector("ul");
  if (!shown.isEqualNode(list)) shown.replaceWith(list);
  $("plans").hidden = false;
  notice();
}

async function load(number) {
  const earlier = plan;
  plan = await api(`/${token}${number ? `?revision=${number}` : ""}`);
  if (plan.version_id !== earlier?.version_id) view = "plan";
  if (plan.version_id !== earlier?.version_id || plan.content !== earlier.content) {
    $("source").value = plan.content;
  }
  render();
}

function render() {
  const status = plan.status === "pending" && plan.number < plan.revisions ? "replaced" : plan.status;
  document.title = `${plan.title} · Plan review`;
  $("status").className = `status ${status}`;
  $("status").textContent = STATUS[status] + (plan.edited ? ", edited" : "");
  const numbers = Array.from({ length: plan.revisions }, (_, index) => index + 1);
  $("revision").replaceChildren(...numbers.map((n) => new Option(`Revision ${n}`, n, false, n === plan.number)));
  $("about").hidden = $("views").hidden = false;
  $("decide").hidden = $("keys").hidden = !isOpen();
  if (plan.is_reviewer) notice();
  else notice("You can read this plan. To review it, open the address that `hookc serve` prints.");

  composer = null;
  $("plan").innerHTML = plan.html;
  $("plan").classList.toggle("open", isOpen());
  for (const block of blocks()) block.tabIndex = -1;
  if (isOpen() && blocks().length) blocks()[0].tabIndex = 0;
  $("general").replaceChildren();
  for (const comment of plan.comments) showComment(comment);
  const tags = { added: "ins", removed: "del", same: "div" };
  $("diff").replaceChildren(...(plan.diff ?? []).map((line) => element(tags[line.kind], {}, line.text)));
  showView(view);
}

function showView(wanted) {
  const offered = { plan: true, diff: Boolean(plan.diff), edit: isOpen() };
  view = offered[wanted] ? wanted : "plan";
  for (const button of $("views").children) {
    const name = button.dataset.view;
    button.disabled = !offered[name];
    button.ariaPressed = String(name === view);
    $(name).hidden = name !== view;
  }
  if (view === "edit") $("source").focus();
}

// Puts a box under the block that holds these lines, and under any boxes already there.
function putBeside(box, first, last) {
  const before = first ? blocks().filter((one) => linesOf(one)[0] <= last) : [];
  const block = before.findLast((one) => String(linesOf(one)) === String([first, last])) ?? before.at(-1);
  if (!block) return $("general").append(box);
  if (block.matches("li")) return block.append(box);
  let above = block.closest("table, pre") ?? block;
  while (above.nextElementSibling?.matches(".comment")) above = above.nextElementSibling;
  above.after(box);
}

function showComment({ id, body, first, last }) {
  const onclick = reporting(() => change("uncomment", { id }).then(() => load(plan.number)));
  const remove = isOpen() ? [element("button", { className: "quiet", onclick }, "Delete")] : [];
  const label = element("small", {}, first ? place(first, last) : "The whole plan");
  putBeside(element("div", { className: "comment" }, ...remove, label, element("p", {}, body)), first, last);
}

function closeComposer() {
  composer?.box.remove();
  composer = null;
  for (const block of blocks()) block.classList.remove("chosen");
}

async function saveComment() {
  const { text, first, last } = composer ?? {};
  if (text?.value.trim()) await change("comment", { body: text.value, first, last });
  closeComposer();
}

async function compose(block, extend) {
  let [first, last] = linesOf(block);
  let draft = "";
  if (extend && composer) {
    [first, last, draft] = [Math.min(first, composer.first), Math.max(last, composer.last), composer.text.value];
  } else if (composer?.text.value.trim()) {
    await saveComment(); // a click elsewhere must not lose what was typed
    await load(plan.number);
  }
  closeComposer();
  const back = () => blocks().find((one) => linesOf(one)[0] === first)?.focus();
  const save = reporting(() => saveComment().then(() => load(plan.number)).then(back));
  const cancel = () => (closeComposer(), back());
  const text = element("textarea", { rows: 3, value: draft, ariaLabel: `Comment on ${place(first, last)}` });
  text.onkeydown = (event) => {
    if (event.key === "Escape") cancel();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save();
  };
  const buttons = [element("button", { onclick: save }, "Add comment"), element("button", { onclick: cancel }, "Cancel")];
  const box = element("div", { className: "comment" }, element("small", {}, place(first, last)), text, ...buttons);
  composer = { box, text, first, last };
  for (const one of blocks()) one.classList.toggle("chosen", linesOf(one)[0] >= first && linesOf(one)[1] <= last);
  putBeside(box, first, last);
  text.focus();
}

async function saveEdit() {
  if ($("source").value !== plan.content) await change("edit", { content: $("source").value });
}

// Whatever is typed but not yet saved goes along with the decision.
async function decide(action) {
  await saveComment();
  await saveEdit();
  if ($("summary").value.trim()) await change("comment", { body: $("summary").value });
  $("summary").value = "";
  await change(action);
  await load(plan.number);
}

// A page left open after a decision moves on to the next revision. One under review only says so.
async function watch() {
  const latest = await api(`/${token}`);
  if (latest.revisions === plan.revisions) {
    if (latest.number === plan.number && latest.status !== plan.status) await load(plan.number);
  } else if (plan.status !== "pending") {
    await load();
  } else {
    const open = element("button", { onclick: reporting(() => load()) }, "Open it");
    if (!$("notice").querySelector("button")) notice("A newer revision has replaced this one. ", open);
  }
}

function onKey(event) {
  if (event.target.matches("textarea, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const all = blocks();
  const at = all.indexOf(document.activeElement);
  const action = {
    j: () => all[Math.min(at + 1, all.length - 1)]?.focus(),
    k: () => all[Math.max(at - 1, 0)]?.focus(),
    p: () => showView("plan"),
    d: () => showView("diff"),
    e: () => showView("edit"),
    a: () => $("approve").focus(),
    r: () => $("request-changes").focus(),
    Enter: at >= 0 && isOpen() && reporting(() => compose(all[at], false)),
  }[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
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

if (token) {
  $("plan").onclick = reporting(async (event) => {
    const block = event.target.closest("[data-first]");
    const selecting = !event.shiftKey && !getSelection().isCollapsed;
    if (block && isOpen() && !selecting && !event.target.closest("a, .comment")) await compose(block, event.shiftKey);
  });
  $("views").onclick = (event) => event.target.dataset.view && showView(event.target.dataset.view);
  $("revision").onchange = reporting(() => load($("revision").value));
  $("save").onclick = reporting(async () => {
    await saveEdit();
    view = "plan";
    await load(plan.number);
  });
  $("source").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("save").click();
    if (event.key === "Escape") $("save").focus();
  };
  $("approve").onclick = reporting(() => decide("approve"));
  $("request-changes").onclick = reporting(() => decide("request-changes"));
  addEventListener("keydown", (event) => plan && onKey(event));
}
const refresh = reporting(() => (!token ? showList() : plan ? watch() : load()));
refresh();
setInterval(refresh, POLL_MS);
