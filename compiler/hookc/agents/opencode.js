// OpenCode has no command hooks. This plugin hands each event to the commands in hookc.json beside
// it, and carries out their answers. It decides nothing itself.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));
const isProjects = basename(dirname(here)) === ".opencode";

export const Hookc = async ({ client, directory }) => {
  const root = isProjects ? dirname(dirname(here)) : directory;
  const sessions = new Map();
  const contexts = new Map(); // by call: what to tell the model with its result
  const searched = new Map(); // by part: its text, as the model may see it
  let servers = [];

  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, { id });
    return sessions.get(id);
  }

  function entriesFor(event) {
    return JSON.parse(readFileSync(join(here, "hookc.json"), "utf8").trim()).hooks[event] ?? [];
  }

  function run(entry, payload) {
    const [shell, ...words] =
      process.platform === "win32"
        ? ["powershell", "-NoProfile", "-Command", entry.powershell]
        : ["sh", "-c", entry.command];
    const done = spawnSync(shell, words, {
      input: JSON.stringify(payload),
      cwd: root,
      env: { ...process.env, OPENCODE_PROJECT_DIR: root },
      timeout: (entry.timeout ?? 600) * 1000,
      maxBuffer: 2 ** 27,
      encoding: "utf8",
    });
    if (done.status !== 0) throw new Error(done.stderr || done.error || `exit ${done.status}`);
    return JSON.parse(done.stdout.trim() || "{}");
  }

  // If an entry cannot be run, a call is denied. Any other event goes on, with a warning.
  function ask(event, id, fields) {
    let top = sessionOf(id);
    while (top.parent) top = sessionOf(top.parent);
    const who = { session_id: top.id, agent_id: top.id === id ? undefined : id };
    const payload = { hook_event_name: event, ...who, cwd: directory, ...fields };
    let answer;
    try {
      answer = Object.assign({}, ...entriesFor(event).map((entry) => run(entry, payload)));
    } catch (error) {
      const text = `[hookc] could not run: ${error.message}`;
      answer = { warning: text, deny: event === "PreToolUse" ? text : "" };
    }
    if (answer.warning) {
      client.tui.showToast({ body: { message: answer.warning, variant: "warning" } }).catch(() => {});
    }
    return answer;
  }

  // For text that passes no hook: a tool's error, or an attached file.
  function masked(part, text) {
    if (!searched.has(part.id)) {
      const call = part.tool ? callOf(part, part.state.input) : {};
      const search = (text, entry) => run(entry, { hookc_texts: [text], ...call }).masked[0] ?? text;
      try {
        searched.set(part.id, entriesFor("PostToolUse").filter(({ masks }) => masks).reduce(search, text));
      } catch {
        return "[hookc withheld this text, since it could not be searched for secrets.]";
      }
    }
    return searched.get(part.id);
  }

  function callOf({ tool, callID }, args) {
    return { mcp_servers: servers, tool_use_id: callID, tool_name: tool, tool_input: args };
  }

  const joined = (...texts) => texts.filter(Boolean).join("\n\n");

  return {
    async config(config) {
      servers = Object.keys(config.mcp ?? {});
    },

    async "chat.message"({ sessionID }, { message, parts }) {
      const session = sessionOf(sessionID);
      const texts = parts.filter((part) => part.type === "text" && !part.synthetic);
      session.speaker = { agent: message.agent, model: message.model };
      if (session.parent || !texts.length) return;
      const start = session.hasBegun ? {} : ask("SessionStart", sessionID, { source: "startup" });
      const prompt = joined(...texts.map((part) => part.text));
      const answer = ask("UserPromptSubmit", sessionID, { prompt });
      if (answer.deny) throw new Error(answer.deny);
      Object.assign(session, { hasBegun: true, isHeld: false });
      const text = joined(start.context, answer.context);
      if (text) parts.push({ ...texts[0], id: `${parts.at(-1).id}h`, text, synthetic: true });
    },

    async "tool.execute.before"(call, { args }) {
      const answer = ask("PreToolUse", call.sessionID, callOf(call, args));
      if (answer.deny) throw new Error(joined(answer.deny, answer.context));
      Object.assign(args, answer.args);
      if (answer.context) contexts.set(call.callID, answer.context);
    },

    // An MCP tool's result is a list of parts, and any other's a text.
    async "tool.execute.after"(call, result) {
      const isText = (part) => part.type === "text" || part.resource?.text;
      const parts = Array.isArray(result.content) ? result.content : undefined;
      const texts = parts?.filter(isText).map((part) => part.text ?? part.resource.text);
      const stdout = texts ? joined(...texts) : result.output;
      const tool_response = { stdout, exit: result.metadata?.exit };
      const answer = ask("PostToolUse", call.sessionID, { ...callOf(call, call.args), tool_response });
      const text = joined(answer.result ?? stdout, contexts.get(call.callID), answer.context);
      contexts.delete(call.callID);
      if (text === (stdout ?? "")) return;
      if (parts) result.content = [{ type: "text", text }, ...parts.filter((part) => !isText(part))];
      else result.output = text;
    },

    async "experimental.chat.messages.transform"(_, { messages }) {
      for (const part of messages.flatMap((message) => message.parts)) {
        if (part.state?.error) part.state.error = masked(part, part.state.error);
        else if (part.type === "text" && part.synthetic) part.text = masked(part, part.text);
      }
    },

    async "experimental.text.complete"({ sessionID }, { text }) {
      sessionOf(sessionID).lastText = text;
    },

    async "experimental.session.compacting"({ sessionID }) {
      ask("PreCompact", sessionID, {});
    },

    // A turn ends unless a new message is there by the time its last step has been saved. So the
    // check blocks that step, and `session.idle` would come too late for `opencode run`.
    async event({ event: { type, properties } }) {
      if (type === "session.created") sessionOf(properties.info.id).parent = properties.info.parentID;
      const part = properties?.part;
      if (part?.type !== "step-finish" || part.reason !== "stop") return;
      const session = sessionOf(part.sessionID);
      if (session.parent) return;
      const fields = { stop_hook_active: !!session.isHeld, last_assistant_message: session.lastText };
      const { deny } = ask("Stop", session.id, fields);
      if (!deny) return;
      session.isHeld = true;
      const body = { ...session.speaker, parts: [{ type: "text", text: deny, synthetic: true }] };
      await client.session.prompt({ path: { id: session.id }, body });
    },
  };
};
