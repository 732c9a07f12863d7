// One plan. The page is drawn from `plan`, as the server has it, and `drafts`, which is all that
// was typed and not sent. Each request names the text that is on the screen, and a decision
// also the comments.

import { $, STATUS, acting, api, element, isBusy, notice } from "./common.js";
import { diffRows } from "./diff.js";

let token;
let plan = null;
let view = "plan";
let drafts = {}; // edit: { text, seen }, comment: { body, first, last, seen, lines }, summary
let focusedLine = 0;

const change = (action, body) => api(`/${token}/${action}`, { version_id: plan.version_id, seen: plan.content, ...body });
const isOpen = () => plan.is_reviewer && plan.status === "pending" && plan.number === plan.revisions;
const blocks = () => [...$("plan").querySelectorAll("[data-first]")];
const linesOf = (block) => [Number(block.dataset.first), Number(block.dataset.last)];
const place = (first, last) => (first === last ? `Line ${first}` : `Lines ${first}–${last}`);
const bodiesOf = ({ comments }) => comments.map((one) => one.body).sort();
const isSaveKey = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey);
const focusLine = (line) => (blocks().findLast((one) => linesOf(one)[0] <= line) ?? blocks()[0])?.focus();

function keep(changes) {
  Object.assign(drafts, changes);
  sessionStorage.setItem(plan.version_id, JSON.stringify(drafts));
}

async function load(number) {
  const earlier = plan;
  plan = await api(`/${token}${number ? `?revision=${number}` : ""}`);
  if (plan.version_id !== earlier?.version_id) {
    drafts = JSON.parse(sessionStorage.getItem(plan.version_id) ?? "{}");
    view = "plan";
    scrollTo(0, 0);
  }
  if (plan.is_reviewer) notice();
  else notice("You can read this plan. To review it, open the address that `hookc serve` prints.");
  if (isOpen()) await bringDraftsAlong();
  render();
}

// To a text that has changed since they were typed.
async function bringDraftsAlong() {
  const { comment, edit } = drafts;
  const shown = plan.content;
  if (comment) keep({ comment: { ...comment, ...(await change("follow", { ...comment, shown })) } });
  if (edit && edit.seen !== shown) {
    const { text } = await change("merge", { content: edit.text, seen: edit.seen, shown });
    keep({ edit: text === shown ? null : { text, seen: shown } });
  }
}

function render() {
  const status = ["pending", "expired"].includes(plan.status) && plan.number < plan.revisions ? "replaced" : plan.status;
  document.title = `${plan.title} · Plan review`;
  $("origin").textContent = plan.origin;
  $("status").className = `status ${status}`;
  $("status").textContent = STATUS[status] + (plan.edited ? ", edited" : "");
  const numbers = Array.from({ length: plan.revisions }, (_, index) => index + 1);
  $("revision").replaceChildren(...numbers.map((n) => new Option(`Revision ${n}`, n, false, n === plan.number)));
  $("about").hidden = $("views").hidden = false;
  $("decide").hidden = !isOpen();
  $("source").value = drafts.edit?.text ?? plan.content;
  $("summary").value = drafts.summary ?? "";

  $("plan").innerHTML = plan.html;
  $("plan").classList.toggle("open", isOpen());
  for (const block of blocks()) block.tabIndex = -1;
  if (isOpen() && blocks().length) blocks()[0].tabIndex = 0;
  $("general").replaceChildren();
  plan.comments.forEach(showComment);
  if (!isOpen()) showUnsent();
  else if (drafts.comment) showComposer();
  $("diff").replaceChildren(...diffRows(plan.diff ?? []));
  showView(view);
}

function markWideBlocks() {
  for (const box of $("plan").querySelectorAll(".scrolls")) {
    box.classList.toggle("wide", box.scrollWidth > box.clientWidth);
  }
}

function showView(wanted) {
  const offered = { plan: true, diff: Boolean(plan.diff), edit: isOpen() };
  const earlier = view;
  view = offered[wanted] ? wanted : "plan";
  for (const button of $("views").children) {
    const name = button.dataset.view;
    button.disabled = !offered[name];
    button.ariaPressed = String(name === view);
    $(name).hidden = name !== view;
  }
  $("unsaved").hidden = !(drafts.edit && isOpen() && view !== "edit");
  $("keys").hidden = !isOpen() || view !== "plan";
  markWideBlocks();
  if (view === "edit") $("source").focus();
  if (view === "diff" && earlier !== view) $("diff").querySelector("ins, del")?.scrollIntoView({ block: "center" });
}

// Puts a box under the block that holds these lines, and under any boxes already there.
function putBeside(box, first, last) {
  const before = first ? blocks().filter((one) => linesOf(one)[0] <= last) : [];
  const block = before.findLast((one) => String(linesOf(one)) === String([first, last])) ?? before.at(-1);
  if (!block) return $("general").append(box);
  let above = block;
  while (above.nextElementSibling?.matches(".comment, tr:not([data-first], .rule)")) above = above.nextElementSibling;
  if (!block.matches("tr")) return above.after(box);
  above.after(element("tr", {}, element("td", { className: "beside", colSpan: block.cells.length }, box)));
}

function showComment({ id, body, first, last, quote }) {
  const onclick = acting(async () => {
    await change("uncomment", { id, body });
    await load(plan.number);
    focusLine(first ?? focusedLine);
  });
  const remove = isOpen() ? [element("button", { className: "quiet", onclick }, "Delete")] : [];
  const label = element("small", {}, first ? place(first, last) : quote ? "Removed text" : "The whole plan");
  const now = first && plan.content.split("\n").slice(first - 1, last).join("\n");
  const quoted = quote && quote !== now ? [element("blockquote", {}, quote)] : [];
  putBeside(element("div", { className: "comment" }, ...remove, label, ...quoted, element("p", {}, body)), first, last);
}

function showUnsent() {
  for (const text of [drafts.comment?.body, drafts.summary, drafts.edit?.text].filter(Boolean)) {
    $("general").append(element("div", { className: "comment" }, element("small", {}, "Not sent"), element("p", {}, text)));
  }
}

function showComposer() {
  const { body, lines } = drafts.comment;
  const [first, last] = lines ?? [];
  const label = lines ? place(first, last) : "Removed text";
  const save = acting(() => sendComment().then(() => load(plan.number)).then(() => focusLine(first)));
  const cancel = () => (keep({ comment: null }), render(), focusLine(first));
  const text = element("textarea", { id: "comment", rows: 3, value: body, ariaLabel: `Comment on ${label}` });
  text.oninput = () => keep({ comment: { ...drafts.comment, body: text.value } });
  text.onkeydown = (event) => {
    if (event.key === "Escape") text.value.trim() ? focusLine(first) : cancel();
    if (isSaveKey(event)) save(event);
  };
  const buttons = [element("button", { onclick: save }, "Add comment"), element("button", { onclick: cancel }, "Cancel")];
  for (const one of blocks()) one.classList.toggle("chosen", linesOf(one)[0] >= first && linesOf(one)[1] <= last);
  putBeside(element("div", { className: "comment" }, element("small", {}, label), text, ...buttons), first, last);
}

async function compose(block, extend) {
  let [first, last] = linesOf(block);
  const [earlier, seen] = [drafts.comment, plan.content];
  const isWider = extend && earlier?.seen === seen;
  if (isWider) [first, last] = [Math.min(first, earlier.first), Math.max(last, earlier.last)];
  else if (earlier?.body.trim()) await sendComment().then(() => load(plan.number)); // nothing typed is lost
  keep({ comment: { body: isWider ? earlier.body : "", first, last, seen, lines: [first, last] } });
  render();
  $("comment")?.focus();
}

async function addComment(comment) {
  if (!comment?.body?.trim()) return;
  await change("comment", comment);
  plan.comments.push(comment);
}

async function sendComment() {
  await addComment(drafts.comment);
  keep({ comment: null });
}

async function sendSummary() {
  await addComment({ body: drafts.summary });
  keep({ summary: "" });
}

async function sendEdit() {
  if (!drafts.edit) return;
  const { text, seen } = drafts.edit;
  await change("edit", { content: text, seen });
  plan.content = text;
  keep({ edit: null });
}

// Typed comments go along with the decision. An edit does so only if it is on the screen.
async function decide(action) {
  $(action).blur();
  await sendComment();
  if (view === "edit") await sendEdit();
  await sendSummary();
  await change(action, { comments: bodiesOf(plan) });
  await load(plan.number);
}

function offer(text, label, number) {
  const onclick = acting(async () => {
    view = "plan";
    await load(number);
  });
  if (!$("notice").querySelector("button")) notice(text, element("button", { onclick }, label));
}

// The text under review never changes by itself. A page left open after a decision moves on.
async function watch() {
  const shown = plan;
  const latest = await api(`/${token}`);
  if (isBusy() || shown !== plan) return;
  if (latest.revisions > plan.revisions) {
    if (plan.status === "pending") offer("A newer revision has replaced this one. ", "Open it");
    else await load();
  } else if (latest.number !== plan.number) {
    return;
  } else if (latest.status !== plan.status) {
    await load(plan.number);
  } else if (latest.content !== (drafts.edit?.seen ?? plan.content) || latest.content !== plan.content) {
    offer("The plan was edited in another tab. ", "Show it", plan.number);
  } else if (JSON.stringify(bodiesOf(latest)) !== JSON.stringify(bodiesOf(plan))) {
    offer("The comments were changed in another tab. ", "Show them", plan.number);
  }
}

// No letter leads to a decision, since the next space would press its button.
function onKey(event) {
  if (!plan || event.target.matches("textarea, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const all = blocks();
  const at = all.indexOf(document.activeElement);
  // From the focused line if it can be seen, else from those that can.
  const [top, bottom] = [document.querySelector("header").offsetHeight, innerHeight - $("decide").offsetHeight];
  const isSeen = (one) => one?.getBoundingClientRect().bottom > top && one.getBoundingClientRect().top < bottom;
  const action = {
    j: () => (isSeen(all[at]) ? all[at + 1] : all.find(isSeen))?.focus(),
    k: () => (isSeen(all[at]) ? all[at - 1] : all.findLast(isSeen))?.focus(),
    p: () => showView("plan"),
    d: () => showView("diff"),
    e: () => showView("edit"),
    Enter: at >= 0 && isOpen() && acting(() => compose(all[at], false)),
  }[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}

// Returns what to call now and then.
export function start(given) {
  token = given;
  $("plan").onclick = (event) => {
    const block = event.target.closest("[data-first]");
    const selecting = !event.shiftKey && !getSelection().isCollapsed;
    if (block && isOpen() && !selecting && !event.target.closest("a, .comment")) acting(() => compose(block, event.shiftKey))();
  };
  $("plan").addEventListener("focusin", (event) => (focusedLine = Number(event.target.dataset.first ?? focusedLine)));
  $("views").onclick = (event) => event.target.dataset.view && showView(event.target.dataset.view);
  $("revision").onchange = acting(() => load($("revision").value));
  $("source").oninput = () => {
    const text = $("source").value;
    keep({ edit: text === plan.content ? null : { text, seen: drafts.edit?.seen ?? plan.content } });
  };
  $("source").onkeydown = (event) => {
    if (isSaveKey(event)) $("save").click();
    if (event.key === "Escape") $("save").focus();
  };
  $("save").onclick = acting(async () => {
    await sendEdit();
    view = "plan";
    await load(plan.number);
  });
  $("discard").onclick = () => (keep({ edit: null }), render());
  $("summary").oninput = () => keep({ summary: $("summary").value });
  $("summary").onkeydown = (event) => {
    if (isSaveKey(event)) acting(() => sendSummary().then(() => load(plan.number)))(event);
  };
  $("approve").onclick = acting(() => decide("approve"));
  $("request-changes").onclick = acting(() => decide("request-changes"));
  addEventListener("keydown", onKey);
  addEventListener("resize", markWideBlocks);
  return () => (plan ? watch() : load());
}
