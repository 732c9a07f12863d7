x-about: Asks before a delete, purge, forced overwrite or publish through a service's CLI or by HTTP.

rules:
  destroy:
    description: >-
      A destroying verb of a CLI for a cloud, storage, queues, search, secrets, DNS, CI, backups,
      payments or a package registry, an HTTP DELETE to another machine, or overriding a
      repository's protection.
    event: PreToolUse
    deep: true
    match:
      command:
        - service: destroys
        - {program: gh repo edit, values: {--visibility: "*"}}
        - {program: gh pr merge, flags: --admin}
    ask: This deletes, overwrites or publishes something outside this machine. Show the user what it affects.
    examples:
      hits: [aws glue delete-job --job-name a, gh run delete 1, npm publish, "curl -X DELETE example.com/a"]
      misses: [aws glue list-jobs, gh issue create --title delete, npm publish --dry-run, npm remove a, "curl -X DELETE localhost:80/a"]
