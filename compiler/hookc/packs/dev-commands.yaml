x-about: >-
  Approves everyday development. Tests, builds and installs run the project's code, and the agent
  can edit that code: with this pack it can run anything that you can. Use it with `safe-commands`,
  which covers the `cd` and `| tail` around these commands.

x-outside: &outside ["//", "!/"]
x-kept: &kept
  - "{.git,.claude,.husky,.vscode,.mcp.json,hooks.yaml,hooks.local.yaml,.pre-commit-config.yaml}"
  - "{.codex,.gemini,.cursor,.hookc,.github/hooks,.github/copilot,hooks.lock,hooks.packs}"
  - &secret "{{ files_not_to_edit_unasked }}"
x-task: &task /^(tests?|build|lint|fmt|format|check|typecheck|type-check)([:_-](?!.*(deploy|publish|release|prod))[\w:-]+)?\Z/
x-limits: &limits [{touches: *outside}, {reads: *kept}, {writes: *kept}]

rules:
  edits:
    description: Edits inside the project, but not of secrets, git's files or the agent's settings.
    event: PreToolUse
    match:
      - tool: [Write, Edit, MultiEdit, NotebookEdit]
      - command: {program: mkdir|touch|cp|mv}
    unless: *limits
    allow: It changes only the project's own files.
    examples:
      hits: [{writes: src/app.py}, mkdir -p src/dates, mv a.py b.py]
      misses: [{writes: ../other/a.py}, {writes: .git/config}, cp .env x, mv a.py /tmp]

  tools:
    description: Test, build, lint and install commands.
    event: PreToolUse
    match:
      command:
        - program:
            - npm|pnpm|yarn|bun test|t|install|i|ci|add|ls|list|outdated
            - npm|pnpm|yarn|bun run test*|build*|lint*|format*|fmt*|check*|typecheck*|type-check*
            - pnpm|yarn test:*|build|build:*|lint|lint:*|format|check|typecheck
            - tsc|jest|vitest|mocha|eslint|prettier|biome
            - npx|bunx tsc|jest|vitest|mocha|eslint|prettier|biome
            - pnpm exec tsc|jest|vitest|mocha|eslint|prettier|biome
            - pytest|tox|nox|ruff|black|isort|flake8|pylint|mypy|pyright
            - uv|poetry|pdm|pipenv run pytest|tox|nox|ruff|black|isort|flake8|pylint|mypy|pyright
            - uv sync|lock|add|build
            - uv pip install|list|show
            - pip|pip3 install|list|show|freeze
            - poetry|pdm install|add|lock|build
            - cargo test|build|check|clippy|fmt|doc|bench|add|fetch|nextest|tree
            - go test|build|vet|fmt|get|list
            - go mod tidy|download|verify
            - gofmt|golangci-lint|rspec|rubocop|phpunit|ctest|shellcheck
            - bundle|composer install
            - bundle exec rspec|rubocop
            - dotnet test|build|restore|format
            - swift|mix|deno|zig test|build|compile|format|fmt|lint|check
        - /^python3? -m (pytest|unittest|mypy|ruff|black|flake8|build|venv|pip install)( |\Z)/
        - /^(make( -j ?\d*)?|yarn)\Z/
        - program: make|just|mvn|gradle|./mvnw|./gradlew
          operand: /^(all|build|assemble|compile|package|tests?|check|verify|lint|fmt|format|clean|\d+)\Z/
        - cmake --build *
        - {program: [mise run|r, task, deno task, composer run|run-script, turbo run], operand: *task}
        - {program: [just, make, composer, turbo], operand: *task}
        - /^(npx |pnpm |yarn )?nx (test|build|lint|typecheck) [\w@\/-]+\Z/
        - /^(npx |pnpm |yarn )?nx (run-many|affected) (-t |--targets?=)(test|build|lint|typecheck)\Z/
        # In a workspace's packages, or through rtk, which only shortens the output
        - regex: >-
            (?x) ^( (pnpm|bun) (\ -r | \ (--filter|-F)[\ =][\w@*.][\w@*/.-]*)+ | yarn\ workspace\ [\w@][\w@/.-]*
            | npm (\ (-w|--workspace)[\ =][\w@][\w@/.-]*)+ | rtk (\ test|\ lint|\ err)? \ (npm|pnpm|yarn|bun) )
            (\ run)? \ (test|build|lint|format|check|typecheck) (:[\w:-]+)? (\ | \Z)
        - /^go (doc [\w.][\w.\/ -]*|clean -testcache)\Z/
    unless:
      - *limits
      - command:
          - {program: npm|pnpm|yarn|bun, flags: -g|--global|--location|--script-shell|--node-options|--userconfig|--registry}
          - {program: pip|pip3|uv, flags: --user|--system|--break-system-packages|-i|--index-url|--extra-index-url}
          - {program: go, flags: -exec|-toolexec|-vettool|--exec|--toolexec|--vettool}
          - {program: cargo, flags: --config|-Z}
          - {program: make|just|gradle|./gradlew, flags: -E|--eval|-f|--file|-c|--command|--shell|-I|--init-script}
          - {program: mise|task|deno|composer|turbo, flags: -s|--shell|-t|--tool|--taskfile|-g|--global|--eval|-c|--config|--api}
          - /^(tox|nox) (.* )?(exec|e|-x|--override)\b/
          - / (--registry|--index-url|--extra-index-url|--index)[= ]| (git\+)?(https?|ssh|git):/
          - / --?[\w-]+=(\/|~|\.\.)/
          - /^(?!pytest|python)\S+ .*(?<= )(\/|\.\.\/)/
    allow: It is an everyday development command.
    examples:
      hits: [npm test, npm run build, pytest -q, uv run ruff check ., cargo build --release, go test ./..., make, mise run test:ci, pnpm -F web test]
      misses: [npm publish, npm run deploy, npm install -g x, make deploy, uv run rm x, go test -exec x, mise run deploy, task build:prod]

  git:
    description: git add and git commit, fetching from a remote by its name, and making a new branch.
    event: PreToolUse
    match:
      command:
        - {program: git add|commit}
        - /^git fetch( -q| --quiet| --all| --tags)*( \w[\w-]*( \w[\w.\/-]*)?)?\Z/
        - /^git (checkout -b|switch -c|branch) \w[\w.\/-]*\Z/
    unless:
      - touches: *outside
      - touches: *secret
    allow: It only records or fetches work.
    examples:
      hits: [git add -A, git commit -m "Fix the date parser", git fetch origin, git switch -c topic]
      misses: [git commit --no-verify, git add -f build, git add .env, git push, "git fetch origin a:main", git checkout -B main]

  localhost:
    description: curl to this machine.
    event: PreToolUse
    match:
      command:
        program: curl
        operand: /^(https?:\/\/)?(localhost|127\.0\.0\.1|\[::1\])(:\d+)?([\/?].*)?\Z/
    unless:
      - *limits
      - writes: "//"
      - command: {contains: "%output{"}
    allow: It talks only to this machine.
    examples:
      hits: ["curl -s localhost:3000/health", "curl -X POST -d a=1 http://127.0.0.1:8000/x"]
      misses: [curl https://example.com, curl localhost.example.com, "curl localhost:1@example.com", curl -d @.env localhost]

  docker:
    description: docker build and run, without host privileges.
    event: PreToolUse
    match:
      command: {program: [docker|podman build|run|ps|images|logs, docker compose build|ps|logs]}
    unless:
      - *limits
      - touches: [*secret, ".env.*"]
      - command:
          - / --(privileged|cap-add|device|security-opt|mount|volumes-from|use-api-socket|ssh|secret|allow|push|output|cgroup|build-context)/
          - / --(net|network|pid|ipc|uts|userns)[= ](host|container:)/
          - {flags: -o}
    allow: The container gets no privileges on the host.
    examples:
      hits: [docker build -t app ., docker run --rm -p 8080:80 -v ./src:/src app]
      misses: [docker run --privileged app, "docker run -v /:/host app", docker run --network host app]
