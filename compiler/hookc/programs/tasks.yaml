# Task runners.
# docs/programs.md explains the keys.

make:
  flags: --dry-run --just-print
  values: -I --include-dir -o -W -E --eval
  attached_values: -j -l -O
  options: {-C|--directory: folder, -f|--file|--makefile: lists}
  starts: make

gmake: {like: make}

just:
  flags: --list
  values: -d --working-directory -c --command --shell --shell-arg --color --chooser -E
    --dotenv-path --dotenv-filename --tempdir
  options: {-f|--justfile: lists, --set: [value, value]}
  starts: just

mise:
  values: -E --env -j --jobs
  options: {-C|--cd: folder}
  starts: mise

mise exec, mise x:
  wraps: true
  options: {-c|--command: shell-code}
  examples:
    stops: [mise exec node@22 -- git push -f]

mise run, mise r, mise tasks run:
  flags: -f --force -q --quiet -S --silent -r --raw -c --continue-on-error --skip-deps
  values: -o --output -s --shell -t --tool --timeout
  runs_nothing: -n --dry-run

task:
  flags: -f --force -p --parallel -s --silent -v --verbose -w --watch -y --yes -x --exit-code
  values: -o --output -C --concurrency -I --interval
  runs_nothing: -n --dry -l --list -a --list-all --summary --status -h --help --version -i --init
  options: {-d|--dir: folder, -t|--taskfile: lists}
  starts: task

go-task: {like: task}

deno:
  verbs:
    destroys: [publish]
    within: 2

deno task:
  flags: -r --recursive -q --quiet --eval
  values: -f --filter
  options: {--cwd: folder, -c|--config: lists}
  starts: deno

turbo:
  flags: --force --continue --parallel --only --affected
  values: -F --filter --concurrency --cache-dir --output-logs --log-order --env-mode --ui
  runs_nothing: --dry --dry-run --graph -h --help
  options: {--cwd: folder}
  starts: turbo

nx:
  values: -t --target --targets -p --projects --project -c --configuration --exclude --base --head
  runs_nothing: --graph --help
  starts: nx

composer:
  values: --timeout
  runs_nothing: --no-scripts --dry-run -h --help -l --list
  options: {-d|--working-dir: folder}
  starts: composer

composer.phar: {like: composer}

run-s, run-p, npm-run-all: {starts: package-scripts}

concurrently:
  operands: shell-code
  values: -n --names -c --prefix-colors -p --prefix -m -s --success
  starts: package-scripts
