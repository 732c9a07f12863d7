"""The events, by the names that hooks.yaml uses for every agent, and what each allows.

    tool      it is about one tool call
    gates     a denial keeps something from happening
    loops     a denial keeps the agent working
    feedback  a denial comes too late, and only tells the model
    context   it can carry text to the model
    mute      it cannot carry text to the user

Any other word is an action that only some events take.
"""

TRAITS = {
    "PreToolUse": "tool gates context ask allow rewrite require judge save",
    "PermissionRequest": "tool gates allow judge review_plan",
    "PostToolUse": "tool feedback context mask",
    "PostToolUseFailure": "tool feedback context mask",
    "PostToolBatch": "feedback context",
    "PermissionDenied": "tool",
    "PreSkillShellCommand": "tool gates",
    "UserPromptSubmit": "gates context",
    "UserPromptExpansion": "gates context",
    "Stop": "loops context require judge",
    "SubagentStop": "loops context require judge",
    "SubagentStart": "context",
    "TaskCreated": "gates",
    "TaskCompleted": "loops require",
    "TeammateIdle": "loops require",
    "SessionStart": "context",
    "PreCompact": "gates",
    "Notification": "mute",
    "ConfigChange": "gates mute",
    "PreModelSwitch": "gates ask allow",
    "PostModelSwitch": "context",
    "Elicitation": "gates",
    "ElicitationResult": "gates",
    "WorktreeCreate": "gates",
    "WorktreeRemove": "gates",
}


class Traits:
    def __init__(self, event: str) -> None:
        self.words = words = TRAITS.get(event, "").split()
        self.has_tool, self.gates, self.loops = "tool" in words, "gates" in words, "loops" in words
        self.context, self.message = "context" in words, "mute" not in words
        self.blocks = self.gates or self.loops or "feedback" in words
        self.guarded = self.has_tool and self.gates  # a guard that cannot run gives `on_error`
