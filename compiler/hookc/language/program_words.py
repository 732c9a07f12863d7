"""The words of the catalogue. docs/programs.md has a table of each kind, made from these."""

# What an operand or an option's value is: the runtime's name for that, and its meaning.
ROLE_MEANINGS = {
    "value": ("", "no file"),
    "reads": ("read", "a file that is read"),
    "writes": ("write", "a file that is written"),
    "deletes": ("remove", "a file that is deleted, or a folder with all that is in it"),
    "unlinks": ("delete", "a file or an empty folder that is deleted"),
    "edits": ("edit", "a file that is read and written"),
    "lists": ("look", "a path that is listed or inspected, and not opened"),
    "file-filter": ("filter", "a pattern of names that picks what a search reads"),
    "uploads": ("upload", "a value that may name a file to send, after `@` or `<`"),
    "mounts": ("mount", "a value that may start with a path to share, before a colon"),
    "folder": ("dir", "the folder to work in"),
    "expression": ("script", "a pattern or program: the first operand, unless an option gives it"),
    "expression-file": ("scriptfile", "a file that holds the expression"),
    "statements": ("statements", "a file of statements for a database"),
    "command": ("run", "the start of a command that it runs"),
    "remote-command": ("remote", "the start of a command that it runs on another machine"),
    "shell-code": ("code", "shell code"),
    "shell-words": ("line", "shell code, in all the remaining words"),
    "code": ("source", "code in another language"),
    "script": ("program", "the file of code that an interpreter runs"),
}
ROLES = {word: role for word, (role, _) in ROLE_MEANINGS.items()}
PUBLIC_ROLES = {word: ROLES[word] for word in ("value", "reads", "writes", "deletes")}

# How its words are parsed.
TRAITS = {
    "single-dash-options": "options are whole words after one dash, never bundled letters",
    "unknown-letters-are-flags": "a letter that is not listed takes no value",
    "number-is-an-option": "`-20` is an option",
    "values-stand-apart": "a letter's value is always the next word",
    "options-end-at-subcommand": "the options listed hold only before a subcommand",
    "options-may-end-at-operand": "in some versions, all after the first operand is an operand",
    "passes-the-rest-on": "the words after the first operand are another program's",
    "last-operand-differs": "the last operand has another meaning than the others",
    "last-value-wins": "of an option that is given twice, the last value counts",
    "all-options-listed": "a rule about files approves it only with the options listed",
}

# What it does. The packs, undo and the launcher ask for these, and not for names.
EFFECTS = {
    "only-reads": "it writes and starts nothing but by a listed option. The launcher may settle it",
    "takes-only-text": "its operands are never paths",
    "passes-input-on": "every line that goes in comes out",
    "searches": "it may read all that is in a folder",
    "copies": "it copies, links or moves its operands to the last one",
    "writes-only-its-files": "it starts nothing, and changes no file but those that it names",
    "keeps-content": "it writes files, and none loses its content",
    "discards-changes": "it may throw away uncommitted work",
    "is-transparent": "it changes neither what the command after it does nor its exit status",
    "is-a-shell": "it runs shell code",
    "runs-sql": "it is a database's client",
    "sends-files": "it may send its input, or the files that it reads, to another machine",
    "sends-http": "it sends any HTTP request",
}
