x-about: Keeps conversations that share a checkout from taking each other's uncommitted work.

x-means-all: &means-all
  earlier:
    prompt: '/(?i)\b(commit|stash|discard|push|add)\b[^.\n]{0,30}\b(everything|all)\b(?! (of )?(your|my own)\b)/'
    since: turn

rules:
  others-work:
    description: Committing, stashing, discarding or overwriting another live conversation's changes, or moving HEAD under it.
    event: PreToolUse
    match: {others_work: true}
    unless:
      - changed_by: this
      - {command: &sweeps {program: git commit|stash}, <<: *means-all}
    deny: Another conversation is at work here, and this would take its uncommitted changes in {{ files }}.
    examples:
      hits: [{command: git stash, others_work: true}]
      misses: [git stash, {command: git stash, others_work: true, changed_by: this}]

  shared-work:
    description: The same where this conversation has changed the file too, or your prompt may have meant all of it.
    event: PreToolUse
    match:
      - {others_work: true, changed_by: this}
      - {others_work: true, command: *sweeps, <<: *means-all}
    ask: This also takes another conversation's uncommitted changes in {{ files }}.
    examples:
      hits:
        - {command: git stash, others_work: true, changed_by: this}
        - {command: git commit -am x, others_work: true, earlier: [{prompt: Commit everything}]}
      misses: [{command: git stash, others_work: true}]

  same-file:
    description: Tells the model once that another live conversation is changing a file that it edits.
    event: [PreToolUse, PostToolUse]
    match: {tool: Edit|MultiEdit|NotebookEdit, writes: "**", changed_by: other}
    context: Another conversation is also changing {{ file }}. Keep its lines, and do not commit or revert them.
    examples:
      hits: [{tool: Edit, writes: a.py, changed_by: other}]
      misses: [{tool: Edit, writes: a.py}]
