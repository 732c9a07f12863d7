// Hooks cannot replace a failed command's result, and never see attached files or the client's own
// notes. This mod hands such text to hookc's runtime before it enters the conversation.

const FOLDER = "@FOLDER@"; // of hookc's generated files, from this plugin
const RECEIPT = "hookc:searched:@SCOPE@"; // by which the hook says that it has searched a result
const WITHHELD = "[hookc withheld this text, since it could not be searched for secrets.]";
const DOORS = ["tool-result", "tool-message", "attachment", "delivery", "prompt", "command", "queue", "hook-context"];
// The client writes these by itself, from no file and no output.
const OWN_NOTES = /^(environment|model|date.*|.*_listing_delta|deferred_tools_.*|remote_session_change|silent_turn_reminder|.*token.*|budget.*)$/;
const FROM_THE_PERSON = ["composer", "bridge", "sdk", "unclassified"];

const calls = new Map(); // by id: a call whose result is about to be added, or null if it is clean

// Tells the hooks that this conversation is filtered.
async function announce($, event, next) {
  await $.env.set("HOOKC_MOD_@SCOPE_IN_CAPITALS@", await $.session.id());
  return next(event);
}

function callOf({ cwd, tool_name, tool_input }) {
  return { cwd, tool_name, tool_input };
}

// A copy of the blocks, with each text changed.
function mapped(blocks, change) {
  if (typeof blocks === "string") return change(blocks);
  return blocks?.map((block) => {
    if (block.type === "text") return { ...block, text: change(block.text) };
    return block.type === "tool_result" ? { ...block, content: mapped(block.content, change) } : block;
  });
}

function withTexts(event, change) {
  return { ...event, message: { ...event.message, content: mapped(event.message.content, change) } };
}

function needsNoSearch({ door, origin, message }) {
  if (door === "attachment") return OWN_NOTES.test(message.name);
  // A prompt with a key is held once by a hook. Sent again, it is meant as it is.
  const isTyped = FROM_THE_PERSON.includes(origin.kind) && !message.isMeta;
  return door === "prompt" && isTyped && !JSON.stringify(message.content).includes("<bash-std");
}

async function search($, texts, call) {
  const folder = `${$.plugin.root}/${FOLDER}`;
  const start =
    (await $.env.get("OS")) === "Windows_NT"
      ? ["powershell", "-NoProfile", "-ExecutionPolicy", "Bypass", "-File", `${folder}/hook.ps1`]
      : ["sh", `${folder}/hook.sh`, folder];
  const root = await $.session.root();
  const done = await $.process.run([...start, "claude", "PostToolUse"], {
    stdin: JSON.stringify({ hookc_texts: texts, ...call }),
    cwd: root,
    env: { CLAUDE_PROJECT_DIR: root },
    timeoutMs: 120000,
  });
  const { masked } = JSON.parse(done.stdout);
  return texts.map((text, place) => masked[place] ?? text);
}

export function register(on) {
  on("classic.UserPromptSubmit", announce);
  on("classic.PreToolUse", announce);

  on("classic.PostToolUseFailure", ($, event, next) => {
    calls.set(event.tool_use_id, callOf(event));
    return next(event);
  });

  on("classic.PostToolUse", async ($, event, next) => {
    const answer = await next(event);
    const context = answer.additionalContext ?? [];
    // Of several hooks' replacements the last one wins, so a replaced result is searched again.
    const isReplaced = Object.keys(answer).some((key) => key.startsWith("updated"));
    calls.set(event.tool_use_id, context.includes(RECEIPT) && !isReplaced ? null : callOf(event));
    return { ...answer, additionalContext: context.filter((text) => text !== RECEIPT) };
  });

  on("session.append", { door: DOORS }, async ($, event, next) => {
    const blocks = event.message.content;
    const id = blocks.length === 1 ? blocks[0].tool_use_id : undefined;
    const call = calls.get(id);
    calls.delete(id);
    const texts = [];
    mapped(blocks, (text) => texts.push(text));
    if (call === null || !texts.length || needsNoSearch(event)) return next(event);
    const masked = await search($, texts, call);
    return next(withTexts(event, () => masked.shift()));
  }).catch(($, event, next) => next(withTexts(event, () => WITHHELD)));
}
