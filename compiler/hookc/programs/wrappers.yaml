# Programs that run the command that follows them.
# docs/programs.md explains the keys.

sudo:
  wraps: true
  flags: -A -b -B -E -H -i -K -n -P -S -s -k
  values: -u -g -h -p -C -R -T -U -r -t --user --group --host --prompt --chroot --close-from
    --role --type
  attached_values: --preserve-env
  runs_nothing: -l -v -V -e --list
  options: {-D|--chdir: folder}
  examples:
    stops: [sudo -u www git push -f]
    passes: [sudo -l git push -f]

doas:
  wraps: true
  values: -u -C

pkexec, run0:
  wraps: true
  values: --user -u

env:
  wraps: true
  flags: -i -0 -v
  values: -u --unset -P -a --argv0
  options: {-C|--chdir: folder, -S|--split-string: shell-words}

command:
  wraps: true
  flags: -p
  runs_nothing: -v -V
  effects: [is-transparent]

exec:
  wraps: true
  values: -a

? builtin, setsid, busybox, toybox, chronic, unbuffer, noglob, nocorrect, fakeroot, winpty,
  proxychains, proxychains4, torsocks, valgrind, rlwrap, dbus-run-session, cross-env, rbenv exec,
  pyenv exec, asdf exec, volta run, dotenv run, railway run, devbox run, fnm exec, xcrun,
  rtk proxy, rtk err, rtk test, rtk summary, summon, berglas exec, teller run, bws run, fnox exec,
  with-contenv, devenv shell, pkgx
:
  wraps: true

nohup:
  wraps: true
  effects: [is-transparent]

time:
  wraps: true
  flags: -a -l -p -v
  values: -f --format
  options: {-o|--output: writes}
  effects: [is-transparent]

timeout:
  operands: [value, command]
  flags: -v --foreground --preserve-status
  values: -s --signal -k --kill-after
  effects: [is-transparent]

nice:
  wraps: true
  values: -n --adjustment
  effects: [is-transparent]

ionice:
  wraps: true
  values: -c -n --class --classdata
  runs_nothing: -p
  effects: [is-transparent]

chrt, taskset:
  operands: [value, command]
  runs_nothing: -p

stdbuf:
  wraps: true
  values: -i -o -e --input --output --error
  effects: [is-transparent]

caffeinate:
  wraps: true
  values: -t -w
  traits: [unknown-letters-are-flags]
  effects: [is-transparent]

chroot:
  operands: [value, command]
  values: --userspec --groups

flock:
  operands: [value, command]
  values: -w -E --timeout --wait
  options: {-c|--command: shell-code}
  traits: [unknown-letters-are-flags]

strace, ltrace:
  wraps: true
  values: -e -p -s -u -E -P
  options: {-o: writes}

xvfb-run:
  wraps: true
  values: -n -s -e -f -p -w --server-args --server-num

xargs:
  wraps: true
  flags: -0 -o -p -r -t -x --null --no-run-if-empty
  values: -d --delimiter -E -I -J -L -n -P -R -S -s --max-args --max-procs --max-chars
  attached_values: -e -i -l --replace
  options: {-a|--arg-file: reads}
  starts: items

parallel:
  wraps: true
  values: -j --jobs -n -N -I -S --colsep
  options: {-a: reads}
  starts: items

watch:
  operands: [shell-words]
  values: -n --interval -q
  attached_values: -d

eval: {operands: [shell-words]}

trap:
  operands: [shell-code, value...]
  runs_nothing: -l -p

su, runuser:
  operands: value
  values: -s --shell -g -G -u
  options: {-c|--command: shell-code}

script:
  operands: [writes]
  options: {-c|--command: shell-code}

nix-shell:
  operands: value
  flags: -p
  options: {--run|--command: shell-code}

conda run, mamba run, micromamba run:
  wraps: true
  values: -n --name -p --prefix
  options: {--cwd: folder}

direnv exec, aws-vault exec, chamber exec, nvm exec, envchain: {operands: [value, command]}

op run:
  wraps: true
  values: --env-file

doppler run:
  wraps: true
  values: -p --project -c --config -t --token
  options: {--command: shell-code}
  examples:
    stops: [doppler run -c dev -- git push -f, "doppler run --command 'git push -f'"]

infisical run:
  wraps: true
  values: --env --path --projectId
  options: {-c|--command: shell-code}

nix develop, nix shell:
  operands: value
  options: {-c|--command: command}

sops exec-env: {operands: [lists, shell-code]}

dotenv:
  wraps: true
  values: -e -c -v -p

env-cmd, dotenvx run:
  wraps: true
  values: -e -f --file --env-file

tmux new, tmux new-session, tmux new-window:
  operands: [shell-words]
  values: -s -n -t
  options: {-c: folder}
  traits: [unknown-letters-are-flags]

wsl:
  wraps: true
  flags: -e --exec
  values: -d --distribution -u --user --cd

gtimeout: {like: timeout}

dotenv-cli: {like: dotenv}

rtk:
  wraps: true
  flags: -v -u --verbose --ultra-compact --skip-env
  examples:
    stops: [rtk git push -f]
    passes: [rtk git status]

rtk read:
  operands: reads
  values: -l --level -m --max-lines
  examples:
    stops: [rtk read .env]
