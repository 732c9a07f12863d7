"""The hookc runtime: reads one hook payload, tries the compiled rules, prints one answer.

Each folder imports only those before it: base, repo, shell, model, records, matching, actions,
engine, agents, main. It starts on every tool call, so start-up is its whole cost. The modules on
that path import nothing but each other: `os`, `re` and `json` each cost more than a decision does.
No `__init__.py` holds code, so that none has to be loaded.
"""
