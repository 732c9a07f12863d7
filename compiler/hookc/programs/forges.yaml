# GitHub and GitLab.
# docs/programs.md explains the keys.

gh:
  prints_secrets: [auth token, auth status -t|--show-token]
  values: -R --repo -b --body -t --title
  options: {--body-file|--input|--notes-file: reads, -F|--field: reads}
  effects: [sends-http]
  verbs:
    destroys:
      - repo archive
      - release create
      - release upload --clobber
      - repo sync --force
      - secret set
      - workflow disable
    spares: [alias, extension, config, pr, label --force]
    reads:
      - pr|mr list|ls|view|status|diff|checks
      - issue|run|ci|workflow|release|repo|gist|ruleset|rs|project|codespace|cs|incident|snippet list|ls|view|status
      - cache|secret|label|extension|ext|alias|ssh-key|gpg-key|org|schedule|milestone list|ls
      - search *
      - run watch
      - auth status
      - status
      - project field-list|item-list
      - ci trace
      - api
      - version
      - help
    within: 3
    usual_verbs: true
    harmless_options: -R --repo -L --limit -s --state -A --author -a --assignee -l --label -m
      --milestone -S --search -B --base --head -b --branch --json -q --jq --all -c --comments
      --draft --closed --merged --source --fork --public --private --secret --visibility
      --language --topic --archived --no-archived --owner --org -o -e --env --exclude
      --exit-status --log --log-failed -j --job --workflow --status --user -u --event --commit
      --created --sort --order --key --name-only --patch --color --watch --required --interval
      --raw --files --filename --exclude-drafts --yaml --ref --exclude-pre-releases --paginate
      --slurp -i --include -P --per-page -p --page --format --app --match --mention --reviewer -v
      --verbose --output
    shows_secrets: '^api .*(?:graphql|variables|token|secrets/|trigger)|--jq.*\benv\b|-q.*\benv\b|\$ENV|^auth.*-|^repo (?:view|list|ls) .*--output|^api (?!(?:.* )?/?(?:(?:repos/[^/\s]+|projects)/[^/\s]+/(?:pulls|issues|commits|branches|tags|releases|labels|milestones|compare|contents|readme|git|contributors|languages|check-runs|statuses|actions/(?:runs|workflows|jobs)|merge_requests|pipelines|jobs|repository)(?!\S*\.\./)|(?:user|rate_limit|search/\w+|users/[\w-]+)(?!/))(?:[/? ]|$))'
  examples:
    stops: [gh release create v1]
    passes: [gh pr create -t delete]

gh api: {options: {-F|--field: uploads}}

gh gist create:
  operands: reads
  values: -d --desc -f --filename

glab snippet create: {operands: reads, values: -t --title -d --description -f --filename}

gh release upload, gh release create: {operands: [value, reads...]}

glab:
  prints_secrets: [auth status -t|--show-token, config get token, variable get|export]
  values: -R --repo
  effects: [sends-http]
  verbs:
    destroys:
      - repo archive
      - release create
      - release upload --clobber
      - repo sync --force
      - secret set
      - workflow disable
    spares: [alias, extension, config, pr, label --force]
    reads:
      - pr|mr list|ls|view|status|diff|checks
      - issue|run|ci|workflow|release|repo|gist|ruleset|rs|project|codespace|cs|incident|snippet list|ls|view|status
      - cache|secret|label|extension|ext|alias|ssh-key|gpg-key|org|schedule|milestone list|ls
      - search *
      - run watch
      - auth status
      - status
      - project field-list|item-list
      - ci trace
      - api
      - version
      - help
    within: 3
    usual_verbs: true
    harmless_options: -R --repo -L --limit -s --state -A --author -a --assignee -l --label -m
      --milestone -S --search -B --base --head -b --branch --json -q --jq --all -c --comments
      --draft --closed --merged --source --fork --public --private --secret --visibility
      --language --topic --archived --no-archived --owner --org -o -e --env --exclude
      --exit-status --log --log-failed -j --job --workflow --status --user -u --event --commit
      --created --sort --order --key --name-only --patch --color --watch --required --interval
      --raw --files --filename --exclude-drafts --yaml --ref --exclude-pre-releases --paginate
      --slurp -i --include -P --per-page -p --page --format --app --match --mention --reviewer -v
      --verbose --output
    shows_secrets: '^api .*(?:graphql|variables|token|secrets/|trigger)|--jq.*\benv\b|-q.*\benv\b|\$ENV|^auth.*-|^repo (?:view|list|ls) .*--output|^api (?!(?:.* )?/?(?:(?:repos/[^/\s]+|projects)/[^/\s]+/(?:pulls|issues|commits|branches|tags|releases|labels|milestones|compare|contents|readme|git|contributors|languages|check-runs|statuses|actions/(?:runs|workflows|jobs)|merge_requests|pipelines|jobs|repository)(?!\S*\.\./)|(?:user|rate_limit|search/\w+|users/[\w-]+)(?!/))(?:[/? ]|$))'
