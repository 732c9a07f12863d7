x-about: Asks before a delete, purge, forced overwrite or publish through a service's CLI or by HTTP.

rules:
  destroy:
    description: >-
      A destroying verb of a CLI for a cloud, storage, queues, search, secrets, DNS, CI, backups,
      payments or a package registry, or an HTTP DELETE.
    event: PreToolUse
    deep: true
    match:
      command: {service: destroys}
    ask: This deletes, overwrites or publishes something outside this machine. Show the user what it affects.
    examples:
      hits: [aws glue delete-job --job-name a, gh run delete 1, npm publish, "curl -X DELETE localhost/a"]
      misses: [aws glue list-jobs, gh issue create --title delete, npm publish --dry-run, npm remove a]
