# Package managers and build tools.
# docs/programs.md explains the keys.

npm:
  flags: --global -ws --workspaces
  values: -w --workspace --registry --loglevel --userconfig --cache --tag --omit --include
    --script-shell --access --otp
  options: {--prefix|-C: folder}
  starts: package-scripts
  verbs:
    destroys: [publish|unpublish|deprecate, owner|dist-tag rm|remove, token revoke, access revoke]
    reads:
      - ls|list|ll|la|view|info|show|v|search|s|outdated|explain|why|prefix|root|whoami|ping|query
      - fund|audit $
      - audit signatures $
      - owner|dist-tag ls|list
      - pkg get
      - config get registry $
    within: 3
    harmless_options: -g --global --json --long --parseable --depth -a --all --omit --prod
      --production --dev -w --workspace --workspaces --audit-level
    shows_secrets: '^(?:view|info|show|v) (?:.* )?[^@ ]*[:/]|@\S*:'
  examples:
    stops: [npm publish]
    passes: [npm run publish]

pnpm:
  flags: --global --workspace-root --workspace
  values: -F --filter --registry --reporter --loglevel --workspace-concurrency
  options: {-C|--dir: folder}
  starts: package-scripts
  verbs:
    destroys: [publish|unpublish|deprecate, owner|dist-tag rm|remove, token revoke, access revoke]
    within: 3

yarn:
  flags: --global
  values: --registry --include --exclude --from -j --jobs
  options: {--cwd: folder}
  starts: package-scripts
  verbs:
    destroys: [publish|unpublish|deprecate, owner|dist-tag rm|remove, token revoke, access revoke]
    within: 3

bun:
  flags: --global
  values: --registry -F --filter --env-file --elide-lines --shell
  options: {--cwd: folder}
  starts: package-scripts
  verbs:
    destroys: [publish|unpublish|deprecate, owner|dist-tag rm|remove, token revoke, access revoke]
    within: 3

npx, bunx, pnpx, npm exec, npm x, pnpm exec, pnpm dlx:
  wraps: true
  flags: -y -q --yes --no-install
  values: -p --package
  options: {-c|--call: shell-code}

lerna:
  verbs:
    destroys: [publish|unpublish|deprecate, owner|dist-tag rm|remove, token revoke, access revoke]
    within: 3

pip:
  values: -i --index-url --extra-index-url -f --find-links
  options: {-r|--requirement|-c|-e: lists, -t|--target|--prefix|--root: writes}
  verbs:
    reads: [list|show|freeze|check|search|inspect|hash|help, index versions, cache list|dir|info]
    within: 2
    harmless_options: --format -o --outdated -u --uptodate -e --editable -l --local --user
      --not-required --exclude --exclude-editable --all -v --verbose -f --files -a --algorithm
      --pre

pip3: {like: pip}

uv:
  values: --cache-dir --config-file --color
  options: {--directory: folder, --project: lists}
  verbs:
    destroys: [publish]
    within: 2

uv run, uv tool run, uvx:
  wraps: true
  flags: -m -q -s -v --frozen --locked --no-sync --no-project --no-dev --all-extras --isolated
    --quiet
  values: --index-url --with --with-requirements --with-editable -p --python --from --extra
    --group --package --env-file --index --only-group --no-group -w

uv pip:
  values: -i --index-url --extra-index-url -f --find-links
  options: {-r|--requirement|-c|-e: lists, -t|--target|--prefix|--root: writes}

poetry, pdm, hatch:
  options: {-C|--directory: folder}
  verbs:
    destroys: [publish]
    within: 2

? poetry run, pdm run, pipenv run, hatch run, rye run, pixi run, bundle exec, yarn exec, yarn dlx,
  bun x, corepack
:
  wraps: true

pipenv, rye, pixi: {options: {-C|--directory: folder}}

pipx run:
  wraps: true
  values: --spec --python

flit, jsr, dart, vsce, gradle, gradlew:
  verbs:
    destroys: [publish]
    within: 2

twine:
  verbs:
    destroys: [upload]
    within: 1

cargo:
  values: --config -Z --color -p --package --features
  options: {-C: folder, --manifest-path: lists, --target-dir: writes}
  verbs:
    destroys: [publish, yank, owner -r|--remove]
    reads: [tree|search|locate-project|pkgid|version|help|verify-project|read-manifest]
    within: 2
    harmless_options: -d --duplicates -i --invert -p --package --depth -e --edges --workspace
      --limit --locked --offline --frozen --message-format --all-features --prefix

go:
  values: -run -tags -exec -toolexec -ldflags
  options: {-C: folder, -o|-coverprofile: writes}
  traits: [single-dash-options]

brew:
  verbs:
    reads:
      - info|abv|list|ls|search|deps|desc|leaves|uses|outdated|missing|options|tap-info|log|commands|config|doctor|help|formulae|casks
    within: 2
    harmful_options: --github --eval-all --patch -p --debug -d -D --graph --ext-diff --output
    shows_secrets: '\.(?:rb|json)\b|/.*/'

gem, nuget, dotnet, pod:
  verbs:
    destroys: [push, yank, nuget delete]
    within: 2

mvn, mvnw:
  verbs:
    destroys: [deploy|release:perform]
    within: 9
