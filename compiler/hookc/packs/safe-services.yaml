x-about: Approves what only reads from a service, and prints no secret.

rules:
  read:
    description: >-
      Read-only verbs of aws, az, gcloud, gh, glab, docker, kubectl, helm, terraform, brew, npm, pip and
      cargo, unless one prints a secret, writes a file, runs code or is pointed at another endpoint.
    event: PreToolUse
    match:
      command: {service: reads}
    unless:
      - touches: "{{ files_not_to_read_unasked }}"
      - {command: {program: helm|pip|pip3|cargo|terraform|tofu}, touches: ["//", "!/"]}
    allow: It only reads from a service.
    examples:
      hits: [aws ec2 describe-vpcs, gh pr view 12, kubectl -n web get pods, docker ps -a]
      misses: [gh auth token, kubectl get secret a -o yaml, "aws s3 ls --endpoint-url http://a", helm template a -f .env]
