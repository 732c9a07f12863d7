use: [secret, ./gone.yaml, hooks.yaml, git]
rules:
  git/force-puhs: {disabled: true}
